import { escapeUTF8 as escape } from 'entities/escape';
import { SHADES, type Report, type Table } from './content.js';

const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#dedbd4, #3a3d42); --quiet: light-dark(#625f58, #a6a9ae); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2.5rem auto; padding: 0 1rem;
  background: light-dark(#fcfbf8, #17191c); color: light-dark(#22211e, #e6e6e3); }
h1 { font-size: 1.6rem; line-height: 1.25; margin: .2rem 0 .8rem; }
h2 { font-size: 1.1rem; margin: 2.2rem 0 .4rem; }
p { margin: .25rem 0; overflow-wrap: anywhere; }
a { color: light-dark(#1d5fa8, #8ab8f0); }
.quiet, th { color: var(--quiet); }
.published, .passed { color: light-dark(#1d6b43, #6fcf97); }
.withheld, .failed { color: light-dark(#b3261e, #f28b82); }
.doubts { color: light-dark(#8a5a00, #f0c05a); }
.strip { display: flex; height: 2.4rem; margin: 1.4rem 0 .5rem; border-radius: 5px; overflow: hidden; }
.strip i { flex: 1; }
.key i { display: inline-block; width: .7em; height: .7em; border-radius: 2px; margin-right: .35em; }
.key span { margin-right: 1.1em; white-space: nowrap; }
i.approved { background: #79b791; } i.reused { background: #b5d6c0; } i.repaired { background: #3d7fc4; }
i.unverified { background: #e8a820; } i.rejected { background: #d1342b; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: start; vertical-align: top; padding: .4rem 1rem .4rem 0; border-bottom: 1px solid var(--line); }
th { font-size: .82rem; font-weight: 600; }
td { white-space: pre-line; overflow-wrap: break-word; max-width: 26rem; }
`;

function tableHtml({ title, note, columns, rows }: Table): string {
  const cell = (text: string, column: number) =>
    `<td dir="auto"${columns[column] === 'Result' ? ` class="${escape(text)}"` : ''}>${escape(text)}</td>`;
  return `<h2>${escape(title)}</h2>${note ? `<p class="quiet">${escape(note)}</p>` : ''}
<div class="scroll"><table><thead><tr>${columns.map((name) => `<th>${escape(name)}</th>`).join('')}</tr></thead><tbody>
${rows.map((row) => `<tr>${row.map(cell).join('')}</tr>`).join('\n')}
</tbody></table></div>`;
}

export function reportHtml({ title, published, verdict, summary, file, strip, tables }: Report): string {
  const cells = strip.map(
    ({ shade, place }) => `<i class="${shade}" title="${escape(place)}: ${shade}"></i>`,
  );
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escape(title)}</title><style>${STYLE}</style></head><body><main>
<p class="quiet">${escape(title)}</p>
<h1 class="${published ? 'published' : 'withheld'}">${escape(verdict)}</h1>
${summary.map((line) => `<p>${escape(line)}</p>`).join('\n')}
<p>${published ? 'The file' : 'In quarantine, not for use'}: <a href="${escape(encodeURIComponent(file))}">${escape(file)}</a></p>
<div class="strip" role="img" aria-label="The outcome of each part of the document, from start to end">${cells.join('')}</div>
<p class="key quiet">${SHADES.map((shade) => `<span><i class="${shade}"></i>${shade}</span>`).join(' ')}</p>
${tables.map(tableHtml).join('\n')}
</main></body></html>
`;
}
