import { path } from '#client';
import type { MendRequest, ReleaseDetails, ReleaseView } from '#contracts';
import { useState } from 'react';
import { api } from '../api.js';
import { Attention } from '../job/attention.js';
import { JobActions } from '../job/job-actions.js';
import { Summary } from '../job/summary.js';
import { useAction } from '../state/action.js';
import { useLiveJob } from '../state/live-job.js';
import { useLoaded } from '../state/loaded.js';
import { useRole } from '../state/role.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Ask } from '../ui/dialog.js';
import { Await, Badge, Notice, Outcome } from '../ui/notice.js';
import { Page } from '../ui/page.js';
import { DetailsForm } from './details-form.js';
import { Preview, ReleaseFiles } from './preview.js';
import { Targets } from './targets.js';

const words = t.release;
const TONES = {
  preparing: 'busy',
  staged: 'warn',
  approved: 'busy',
  released: 'good',
  aborted: 'plain',
} as const;

async function base64Of(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** A description that nobody has written follows the title and author, and would stop doing so if it were sent back. */
function changesTo(staged: ReleaseDetails, edited: ReleaseDetails): Partial<ReleaseDetails> | undefined {
  const changes = Object.entries(edited).filter(
    ([field, text]) => text !== staged[field as keyof ReleaseDetails],
  );
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

export function ReleasePage({ id }: { id: string }) {
  const route = path`v1/jobs/${id}/release`;
  const { data: job, reload } = useLiveJob(id);
  const loaded = useLoaded(() => api.request<ReleaseView>(route), [job?.status, job?.updatedAt]);
  const release = loaded.data;
  const action = useAction(reload);
  const [draft, setDraft] = useState<Partial<ReleaseDetails>>();

  const decide = (decision: string, body: object = {}) =>
    api.request(`${route}/${decision}`, { body }).then(reload);
  const mend = (body: MendRequest) => decide('mend', { ...draft, ...body }).then(() => setDraft(undefined));
  const resting = loaded.current && job !== undefined && job.status !== 'running';
  const staged = resting && release?.state === 'staged';
  const [mayReview, mayApprove] = [useRole('review'), useRole('release')];
  const mayChange = mayReview && (staged || (resting && release?.state === 'aborted'));

  return (
    <Page
      title={words.title}
      back={{ href: links.job(id), label: job?.source ?? t.goBack }}
      lead={release && <Badge tone={TONES[release.state]}>{words.states[release.state]}</Badge>}
      actions={
        <>
          {job?.halt && <JobActions job={job} action={action} reload={reload} />}
          {mayReview && staged && (
            <a className="button" href={links.review(id, release.language)}>
              {t.job.correct}
            </a>
          )}
          {mayChange && release.research === 'model' && (
            <Ask words={words.redo} work={() => mend({ redoResearch: true })} />
          )}
          {mayReview && staged && <Ask danger words={words.abort} work={() => decide('abort')} />}
          {mayApprove && staged && !draft && (
            // A new edition closes the question, so that nobody approves one that they have not seen.
            <Ask
              key={release.edition}
              className="primary"
              words={words.approve}
              work={() => decide('approve', { edition: release.edition })}
            >
              <p dir="auto">
                <b>{release.details.title}</b>, {release.details.author}
              </p>
              <code className="muted">{release.edition}</code>
            </Ask>
          )}
        </>
      }
    >
      <Outcome of={action} />
      {staged && !mayApprove && <Notice>{t.needsRole.release}</Notice>}
      {draft && <Notice>{words.unsaved}</Notice>}
      {job?.halt && <Attention job={job} reload={reload} />}
      {job?.status === 'running' && <Summary job={job} />}
      <Await of={loaded}>
        {(shown) =>
          shown.state === 'preparing' ? (
            // Until it is staged again, the gateway has only the edition from before the mend.
            <p className="muted">{words.preparing}</p>
          ) : (
            <div className="halves">
              {job && (
                <Preview
                  job={job}
                  release={shown}
                  onThumbnail={
                    mayChange
                      ? (file) => action.run(async () => mend({ thumbnail: await base64Of(file) }))
                      : undefined
                  }
                />
              )}
              <div className="stack">
                <DetailsForm
                  details={{ ...shown.details, ...draft }}
                  language={shown.language}
                  onChange={mayChange ? (details) => setDraft(changesTo(shown.details, details)) : undefined}
                  onSave={draft || shown.state === 'aborted' ? () => action.run(() => mend({})) : undefined}
                />
                <Targets release={shown} />
                {job && <ReleaseFiles job={job} release={shown} />}
              </div>
            </div>
          )
        }
      </Await>
    </Page>
  );
}
