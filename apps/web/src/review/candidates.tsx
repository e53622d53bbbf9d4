import type { ReviewUnit } from '#contracts';
import { blocks } from '#contracts/findings';
import { t } from '../strings.js';
import { Badge } from '../ui/notice.js';
import { Differences } from './differences.js';
import { Findings } from './findings.js';
import { useShortcuts } from './shortcuts.js';

const words = t.review;

interface Props {
  unit: ReviewUnit;
  language: string;
  /** The reviewer's present text. */
  text: string;
  onPick: (text: string) => void;
}

export function Candidates({ unit, language, text: present, onPick }: Props) {
  // Repairs often return the same words, which a person need not read twice.
  const distinct = unit.candidates.filter(
    ({ text }, at, all) => all.findIndex((other) => other.text === text) === at,
  );
  useShortcuts(Object.fromEntries(distinct.map(({ text }, at) => [at + 1, () => text && onPick(text)])));
  return (
    <>
      <ol className="candidates" aria-label={words.candidates}>
        {distinct.map(({ id, origin, system, by, note, text, findings }, at) => (
          <li key={id} className={text && text === present ? 'card candidate picked' : 'card candidate'}>
            <div className="row spread">
              <small className="muted">
                <b>{words.origins[origin] ?? origin}</b> <bdi>{by ?? system}</bdi>
              </small>
              {id === unit.recommendation &&
                (findings.some(blocks) ? (
                  distinct.length > 1 && <Badge>{words.leastBad}</Badge>
                ) : (
                  <Badge tone="good">{words.recommended}</Badge>
                ))}
            </div>
            {text ? (
              <Differences text={text} other={distinct[at === 0 ? 1 : 0]?.text} language={language} />
            ) : (
              <p className="muted">{words.noText}</p>
            )}
            {note && (
              <small className="muted" dir="auto">
                {note}
              </small>
            )}
            <Findings findings={findings} />
            {text && (
              <button onClick={() => onPick(text)}>
                {words.pick}
                {at < 9 && <kbd>{at + 1}</kbd>}
              </button>
            )}
          </li>
        ))}
      </ol>
      {unit.recommendation === null && <small className="muted">{words.noRecommendation}</small>}
    </>
  );
}
