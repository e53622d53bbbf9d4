import { Client, type NamedFile } from '#client';

/** The gateway is wherever this page came from, under whatever path. */
export const api = new Client({ url: new URL('.', location.href).href });

export const named = (file: File): NamedFile => ({ name: file.name, content: file });

/** Saves an answer as a file. Unlike a plain link, this lets a refusal be shown in the page. */
export async function saveAs(name: string, answer: Promise<Response>): Promise<void> {
  const href = URL.createObjectURL(await (await answer).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
