import { languageName } from '#contracts/languages';
import { t } from '../strings.js';
import { Icon } from '../ui/icon.js';
import { Failure } from '../ui/notice.js';
import { canEstimate, type Estimated } from './estimates.js';

interface Props {
  file: File;
  estimated: Estimated | undefined;
  hasLanguage: boolean;
  onRemove: () => void;
}

function describe({ file, estimated, hasLanguage }: Props): (string | null)[] {
  if (!canEstimate(file)) return [t.start.noEstimate];
  if (!estimated) return [hasLanguage ? t.start.estimating : t.start.needsLanguage];
  if (!estimated.preview) return [];
  const { language, unitCount, estimate, model } = estimated.preview;
  return [
    language && languageName(language),
    t.start.estimate(unitCount, estimate.seconds, estimate.usd),
    model,
  ];
}

export function ChosenFile(props: Props) {
  const { file, estimated, onRemove } = props;
  return (
    <li className="chosen">
      <div>
        <b>
          <bdi>{file.name}</bdi>
        </b>
        <small className="muted" role="status">
          {[t.bytes(file.size), ...describe(props)].filter(Boolean).join(' · ')}
        </small>
      </div>
      <button
        type="button"
        className="quiet square"
        aria-label={t.start.remove(file.name)}
        onClick={onRemove}
      >
        <Icon name="close" />
      </button>
      <Failure error={estimated?.error} />
    </li>
  );
}
