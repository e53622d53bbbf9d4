import type { ReviewUnit } from '#contracts';
import { languageName } from '#contracts/languages';
import { t } from '../strings.js';
import { Passage } from '../ui/passage.js';

export function Source({ unit, from }: { unit: ReviewUnit; from: string }) {
  const { before, after, source, speaker, index, start, doubts } = unit;
  return (
    <section className="card source" aria-label={t.source} tabIndex={0}>
      <small className="row spread muted">
        <b>
          {[t.source, languageName(from), speaker && t.review.speaker(speaker)].filter(Boolean).join(' · ')}
        </b>
        <span aria-live="polite">{t.review.place(index, start)}</span>
      </small>
      {before && <Passage className="neighbour" text={before.source} language={from} />}
      <Passage text={source} language={from} />
      {after && <Passage className="neighbour" text={after.source} language={from} />}
      {doubts.map(({ heard, alternatives }, at) => (
        <small key={at} className="muted">
          {t.review.doubt(heard, alternatives)}
        </small>
      ))}
    </section>
  );
}
