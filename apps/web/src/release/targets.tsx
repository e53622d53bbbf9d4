import type { ReleaseView } from '#contracts';
import { t } from '../strings.js';
import { Card } from '../ui/page.js';

function Address({ url }: { url: string }) {
  return /^https?:\/\//.test(url) ? (
    <a href={url} target="_blank" rel="noreferrer">
      {url}
    </a>
  ) : (
    <code>{url}</code>
  );
}

export function Targets({ release }: { release: ReleaseView }) {
  const { targets, research, edition, approvedBy } = release;
  return (
    <Card title={t.release.targets}>
      <ul className="stack">
        {targets.map(({ id, url, notes }) => (
          <li key={id}>
            <h3>{t.release.targetNames[id] ?? id}</h3>
            {url ? <Address url={url} /> : <span className="muted">{t.release.notSent}</span>}
            {notes.map((note) => (
              <p key={note} className="muted">
                {note}
              </p>
            ))}
          </li>
        ))}
      </ul>
      {research && <p className="muted">{t.release.research[research]}</p>}
      {approvedBy && <p>{t.release.approvedBy(approvedBy)}</p>}
      {edition && (
        <small className="muted">
          {t.release.edition} <code>{edition}</code>
        </small>
      )}
    </Card>
  );
}
