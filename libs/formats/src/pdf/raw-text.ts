import type { Page, Phrase } from './page.js';

function textOfPhrase({ spans }: Phrase): string {
  return spans
    .map((span, index) => {
      const previous = spans[index - 1];
      const apart =
        previous && (span.spaced || previous.size !== span.size || span.left - previous.right > 1);
      return apart ? ` ${span.text}` : span.text;
    })
    .join('');
}

/** The text as it was drawn, with words broken at line ends made whole. It owes nothing to the layout. */
export function rawText(pages: readonly Page[]): string {
  return pages
    .flatMap((page) => [...page.phrases, ...page.figures.flatMap((figure) => figure.labels)])
    .map(textOfPhrase)
    .join('\n')
    .replace(/(?<=\p{Ll})[-‐\u00ad]\n(?=\p{Ll})/gu, '');
}
