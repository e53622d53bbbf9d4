import { sentForms } from '../start/sent-forms.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';

export function StartAgain({ job }: { job: string }) {
  return (
    <a className="button" href={links.startAgain(job)}>
      {sentForms.has(job) ? t.start.again : t.start.title}
    </a>
  );
}
