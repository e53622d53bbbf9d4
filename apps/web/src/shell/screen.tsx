import { api } from '../api.js';
import { EnginesPage } from '../engines/engines.js';
import { JobPage } from '../job/job-page.js';
import { JobList } from '../jobs/job-list.js';
import { Glossary } from '../library/glossary.js';
import { Memory } from '../library/memory.js';
import { ProfileEditor } from '../library/profile-editor.js';
import { Profiles } from '../library/profiles.js';
import { Proposals } from '../library/proposals.js';
import { ReleasePage } from '../release/release-page.js';
import { ReviewPage } from '../review/review-page.js';
import { Spending } from '../spending/spending.js';
import { StartPage } from '../start/start-page.js';
import { useRole } from '../state/role.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Page } from '../ui/page.js';

export function Screen({ route, project }: { route: string[]; project: string }) {
  const [section = 'jobs', name, view, language] = route;
  const library = api.project(project);
  const mayReview = useRole('review');
  switch (section) {
    case 'jobs':
      if (!name) return <JobList project={project} />;
      if (view === 'review' && language)
        return mayReview ? (
          <ReviewPage id={name} language={language} />
        ) : (
          <Page
            title={t.review.title}
            lead={t.needsRole.review}
            back={{ href: links.job(name), label: t.goBack }}
          />
        );
      if (view === 'release') return <ReleasePage id={name} />;
      return <JobPage id={name} />;
    case 'new':
      return <StartPage project={project} after={name} />;
    case 'glossary':
      return <Glossary project={library} />;
    case 'memory':
      return <Memory project={library} />;
    case 'proposals':
      return <Proposals project={library} />;
    case 'profiles':
      return name ? <ProfileEditor project={library} name={name} /> : <Profiles project={library} />;
    case 'spending':
      return <Spending project={project} />;
    case 'engines':
      return <EnginesPage />;
    default:
      return <Page title={t.notFound.title} lead={t.notFound.hint} />;
  }
}
