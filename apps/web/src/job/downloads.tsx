import type { Artifact, JobView } from '#contracts';
import { languageName } from '#contracts/languages';
import { api } from '../api.js';
import { t } from '../strings.js';
import { Icon } from '../ui/icon.js';
import { Card } from '../ui/page.js';

const ORDER = Object.keys(t.job.roles);
const RESULTS: Artifact['role'][] = ['output', 'media', 'transcript', 'profile', 'post'];

const isReportPage = ({ role, name }: Artifact) => role === 'report' && name.endsWith('.html');
const isResult = (file: Artifact) => RESULTS.includes(file.role) || isReportPage(file);

function FileLink({ job, file }: { job: string; file: Artifact }) {
  const opens = isReportPage(file);
  return (
    <a
      className="file"
      href={api.fileUrl(job, file)}
      {...(opens ? { target: '_blank' } : { download: file.name })}
    >
      <Icon name={opens ? 'open' : 'download'} />
      <span>
        <bdi>{file.name}</bdi>
        <small className="muted">
          {[t.job.roles[file.role], languageName(file.language), t.bytes(file.size)].join(' · ')}
        </small>
      </span>
    </a>
  );
}

export function Files({ job, files }: { job: string; files: Artifact[] }) {
  return (
    <div className="tiles">
      {files.map((file) => (
        <FileLink key={`${file.language}/${file.name}`} job={job} file={file} />
      ))}
    </div>
  );
}

export function Downloads({ job }: { job: JobView }) {
  if (job.artifacts.length === 0) return null;
  const files = job.artifacts.toSorted((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role));
  const others = files.filter((file) => !isResult(file));
  return (
    <Card title={t.job.files}>
      <Files job={job.id} files={files.filter(isResult)} />
      {others.length > 0 && (
        <details>
          <summary>{t.job.moreFiles}</summary>
          <Files job={job.id} files={others} />
        </details>
      )}
    </Card>
  );
}
