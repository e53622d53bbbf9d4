import { useAction } from '../state/action.js';
import { t } from '../strings.js';
import { FileButton } from '../ui/fields.js';
import { Icon } from '../ui/icon.js';
import { Failure } from '../ui/notice.js';

interface Props {
  words: { label: string; hint: string; choose: string };
  accept: string;
  file: File | undefined;
  /** Rejects a file that will not do. */
  check?: (file: File) => Promise<unknown>;
  onChange: (file: File | undefined) => void;
}

/** A file that goes with the source. */
export function Attachment({ words, accept, file, check, onChange }: Props) {
  const action = useAction();
  const take = (chosen: File) =>
    action.run(async () => {
      await check?.(chosen);
      onChange(chosen);
    });
  return (
    <fieldset className="field">
      <legend className="label">{words.label}</legend>
      <div className="row">
        <FileButton label={words.choose} accept={accept} onChoose={([chosen]) => take(chosen)} />
        {file && (
          <button
            type="button"
            className="quiet attached"
            aria-label={t.start.remove(file.name)}
            onClick={() => onChange(undefined)}
          >
            <bdi>{file.name}</bdi>
            <Icon name="close" />
          </button>
        )}
      </div>
      <small className="muted">{words.hint}</small>
      <Failure error={action.error} />
    </fieldset>
  );
}
