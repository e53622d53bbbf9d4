import type { Artifact, JobView, ReleaseView } from '#contracts';
import { api } from '../api.js';
import { Files } from '../job/downloads.js';
import { useLoaded } from '../state/loaded.js';
import { t } from '../strings.js';
import { FileButton } from '../ui/fields.js';
import { Await } from '../ui/notice.js';
import { Card } from '../ui/page.js';

const words = t.release;

/** By role. They are found by hash, so that what is shown is what an approval would cover. */
function filesOf({ artifacts }: JobView, { files }: ReleaseView) {
  return new Map(files.map(({ role, sha256 }) => [role, artifacts.find((each) => each.sha256 === sha256)]));
}

export function ReleaseFiles({ job, release }: { job: JobView; release: ReleaseView }) {
  return (
    <Card title={words.files}>
      <Files job={job.id} files={[...filesOf(job, release).values()].filter((file) => file !== undefined)} />
    </Card>
  );
}

/** As the Markdown that will be committed: a model wrote it, so it is not rendered. */
function Post({ job, file }: { job: string; file: Artifact }) {
  const post = useLoaded(async () => (await api.download(job, file)).text(), [file.sha256]);
  return (
    <Card title={words.post}>
      <Await of={post}>
        {(text) => (
          <pre className="document code" dir="auto" lang={file.language} tabIndex={0}>
            {text}
          </pre>
        )}
      </Await>
    </Card>
  );
}

export function Preview({
  job,
  release,
  onThumbnail,
}: {
  job: JobView;
  release: ReleaseView;
  onThumbnail: ((picture: File) => void) | undefined;
}) {
  const files = filesOf(job, release);
  const address = (role: string) => {
    const file = files.get(role);
    return file && `${api.fileUrl(job.id, file)}?${file.sha256}`;
  };
  const [video, sound, thumbnail, post] = [
    address('video'),
    address('mp3'),
    address('thumbnail'),
    files.get('post'),
  ];
  return (
    <div className="stack">
      {(video ?? sound) && (
        <Card title={words.preview}>
          {video ? (
            <video
              className="preview"
              src={video}
              poster={thumbnail}
              aria-label={words.preview}
              controls
              preload="metadata"
            />
          ) : (
            <audio className="preview" src={sound} aria-label={words.preview} controls preload="metadata" />
          )}
        </Card>
      )}
      {thumbnail && (
        <Card
          title={words.thumbnail}
          actions={
            onThumbnail && (
              <FileButton
                label={words.changeThumbnail}
                accept="image/jpeg,image/png"
                onChoose={([file]) => onThumbnail(file)}
              />
            )
          }
        >
          <img className="thumbnail" src={thumbnail} alt={release.details.title} />
        </Card>
      )}
      {post && <Post job={job.id} file={post} />}
    </div>
  );
}
