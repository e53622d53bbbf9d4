import { parseInline, printInline } from '#contracts/inline';
import { t } from '../strings.js';

/** A unit's text, with each placeholder as a small mark. */
export function Inline({ text }: { text: string }) {
  return parseInline(text).map((part, index) =>
    part.type === 'text' ? (
      part.text
    ) : (
      <span key={index} className="placeholder" title={t.placeholder}>
        {printInline([part])}
      </span>
    ),
  );
}

export function Passage(props: { text: string; language: string | null | undefined; className?: string }) {
  return (
    <p className={`passage ${props.className ?? ''}`} dir="auto" lang={props.language ?? undefined}>
      <Inline text={props.text} />
    </p>
  );
}
