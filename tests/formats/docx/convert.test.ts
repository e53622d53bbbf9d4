import { formatByExtension } from '#formats';
import { expect, it } from '@jest/globals';
import report from '../samples/docx/report.js';
import { opened } from '../text/opened.js';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const PAGE = `---
title: Tides
author: Ada
lang: en
---

# Tides

The sea *rises* **twice**, see [below](#ports), [this](https://example.org/a) and \`tide -h\`.[^1]

![A chart](data:image/png;base64,${PIXEL})

## Ports

3. Brest
   - north
4. Cork

> Time and tide.

| **Port** | **Height** |
| - | - |
| Brest | 7 |

\`\`\`
tide --all
\`\`\`

***

[^1]: In *most* places.
`;

async function convert(name, content, extension) {
  const structure = await (await opened(name, content)).structure();
  return Buffer.from(await (await formatByExtension(extension).load()).fromStructure(structure));
}

it('brings Markdown back from DOCX as it was', async () => {
  const word = await convert('page.md', PAGE, 'docx');
  expect(`${await convert('page.docx', word, 'md')}`).toBe(PAGE);
  expect(await convert('page.md', PAGE, 'docx')).toEqual(word);
});

it('writes text that keeps headings, lists, links and notes', async () => {
  const text = await convert('page.md', PAGE, 'txt');
  expect(`${text}`).toContain('_rises_ *twice*, see below, this (https://example.org/a) and tide -h.[1]');
  expect(`${await convert('page.txt', text, 'md')}`).toMatch(
    /# Tides\n\nThe sea \*rises\*[^]*# Ports\n\n3\. Brest/,
  );
});

it('takes fields, tracked changes, drop caps and text boxes from DOCX as a reader sees them', async () => {
  const markdown = `${await convert(report.name, report.bytes, 'md')}`;
  expect(markdown).toContain('The sea rises **twice**[^1] a day.[^2]');
  expect(markdown).toContain(
    'Table 1 lists [the ports](https://example.org/)\n\nIt is high at noon[^3] in Brest',
  );
  expect(markdown.match(/No bathing/g)).toHaveLength(1);
});

it('resolves references and raw HTML, and fetches nothing', async () => {
  const page = await opened(
    'page.md',
    '[a][r] <b>b</b> ![c](../secret.png)\n\n<h2>d</h2>\n\n[r]: https://example.org',
  );
  const { root, images } = await page.structure();
  expect(root.children[0].children.map(({ type }) => type)).toEqual([
    'link',
    'text',
    'strong',
    'text',
    'image',
  ]);
  expect(root.children[1]).toMatchObject({ type: 'heading', depth: 2 });
  expect(images.size).toBe(0);
});
