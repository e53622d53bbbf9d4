import type { Client, NamedFile } from '#client';
import type { JobView } from '#contracts';
import type { Output, Translate } from './surface.js';

async function outputsOf(client: Client, { id, artifacts, targets }: JobView): Promise<Output[]> {
  const published = targets.flatMap(({ state, language }) => (state === 'published' ? language : []));
  const wanted = artifacts.filter(({ role, language }) => role === 'output' && published.includes(language));
  return Promise.all(
    wanted.map(async (artifact) => {
      const response = await client.download(id, artifact);
      return { ...artifact, bytes: new Uint8Array(await response.arrayBuffer()) };
    }),
  );
}

export const translate: Translate = async (file, options) => {
  const { glossary, settings: given, onProgress, signal, ...request } = options;
  signal?.throwIfAborted();
  // Loaded here, so that a program that only uses the client loads none of it.
  const [{ Session }, { uploadOf }, { loadSettings }] = await Promise.all([
    import('../../host/src/session.js'),
    import('../../cli/src/files.js'),
    import('#runtime/load-settings'),
  ]);
  const open = async (each: string | NamedFile) => (typeof each === 'string' ? uploadOf(each) : each);
  const upload = await open(file);
  const more = { resume: true, glossary: glossary ? await open(glossary) : undefined };
  const session = new Session({ settings: await loadSettings({ ...process.env, ...given }), works: true });
  try {
    const { id } = await session.call((client) => client.submit(upload, request, more));
    const job = await session.follow(id, onProgress, signal).catch(async (error: unknown) => {
      await session.call((client) => client.act(id, 'pause')).catch(() => undefined);
      throw error;
    });
    return { ...job, outputs: await session.call((client) => outputsOf(client, job)) };
  } finally {
    await session.close();
  }
};
