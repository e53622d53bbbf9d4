import type { JobView } from '#contracts';
import { languageName } from '#contracts/languages';
import { useState } from 'react';
import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { useRole } from '../state/role.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { OffsetPager, Options } from '../ui/fields.js';
import { Await } from '../ui/notice.js';
import { Card } from '../ui/page.js';
import { Passage } from '../ui/passage.js';

const PAGE = 8;

export function ApprovedText({ job }: { job: JobView }) {
  const [{ language, offset }, setView] = useState({ language: job.targets[0]!.language, offset: 0 });
  const { state, units } = job.targets.find((target) => target.language === language)!;
  const mayReview = useRole('review');
  const begun = units.approved > 0;
  const page = useLoaded(
    async () =>
      begun ? api.review(job.id, language).approved({ offset, limit: PAGE }) : { units: [], next: null },
    [language, offset, begun, job.status],
    () => (job.status === 'running' ? 1500 : 0),
  );
  const languages = Object.fromEntries(
    job.targets.map((target) => [target.language, languageName(target.language)]),
  );
  return (
    <Card
      title={t.job.text}
      actions={
        <>
          {job.targets.length > 1 && (
            <select
              aria-label={t.to}
              value={language}
              onChange={({ target }) => setView({ language: target.value, offset: 0 })}
            >
              <Options of={languages} />
            </select>
          )}
          {mayReview && (state === 'published' || state === 'staged') && (
            <a className="button" href={links.review(job.id, language)}>
              {t.job.correct}
            </a>
          )}
        </>
      }
    >
      <Await of={page}>
        {({ units, next }) => (
          <>
            {units.length === 0 ? (
              <p className="muted">{t.job.noText}</p>
            ) : (
              <ol className="pairs">
                {units.map(({ index, source, text }) => (
                  <li key={index}>
                    <Passage className="muted" text={source} language={job.from} />
                    <Passage text={text} language={language} />
                  </li>
                ))}
              </ol>
            )}
            <OffsetPager
              offset={offset}
              size={PAGE}
              more={next !== null}
              onChange={(to) => setView({ language, offset: to })}
            />
          </>
        )}
      </Await>
    </Card>
  );
}
