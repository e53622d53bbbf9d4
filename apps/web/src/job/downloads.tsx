import type { Artifact, JobView } from '#contracts';
import { languageName } from '#contracts/languages';
import { api } from '../api.js';
import { t } from '../strings.js';
import { Icon } from '../ui/icon.js';
import { Card } from '../ui/page.js';

const ORDER = Object.keys(t.job.roles);

export function FileLink({ job, file }: { job: string; file: Artifact }) {
  const opens = file.role === 'report' && file.name.endsWith('.html');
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

export function Downloads({ job }: { job: JobView }) {
  if (job.artifacts.length === 0) return null;
  const files = job.artifacts.toSorted((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role));
  return (
    <Card title={t.job.files}>
      <div className="tiles">
        {files.map((file) => (
          <FileLink key={`${file.language}/${file.name}`} job={job.id} file={file} />
        ))}
      </div>
    </Card>
  );
}
