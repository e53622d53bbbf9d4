import type { Job, Run, Subject } from '#contracts';
import type { Script } from '#formats/listening/index';
import { activityOf, Database, Documents, ObjectStore, sha256, withScratchFolder, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Artifacts, type StoredArtifact } from '../artifacts.js';
import { Voices, type SpokenPiece } from './voices.js';
import { goOn, productName, spokenLanguage, Workshop } from './workshop.js';

type Cover = { picture?: Uint8Array; titled?: boolean };

@Controller()
export class NarrationHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly store: ObjectStore,
    private readonly artifacts: Artifacts,
    private readonly voices: Voices,
    private readonly workshop: Workshop,
  ) {}

  @EventPattern<Subject>('narration.requested')
  async narrate(@Payload() run: Run, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const target = { job, language: run.language };
    const script = await this.workshop.read<Script>(
      await this.workshop.file(job, run.language, 'listening', 'script.json'),
    );
    const pieces = await this.voices.speak(step, script, activityOf(this.database, target, 'narrating'));
    const cover = await this.coverOf(step, script);
    const inputs = [
      run.language,
      script,
      pieces.map(({ key }) => key),
      cover.picture && sha256(cover.picture),
    ];
    const files = await this.workshop.once(step, 'audiobook', inputs, () =>
      this.makeAudiobook(step, run.language, script, pieces, cover),
    );
    await step.commit(async (tx) => {
      await this.artifacts.list(tx, target, ['media', 'artwork'], files);
      return goOn(tx, step, 'narration.requested', run);
    });
  }

  @EventPattern<Subject>('video.requested')
  async encode(@Payload() run: Run, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const target = { job, language: run.language };
    const all = await this.workshop.files(job, run.language);
    const parts = ['.m4b', '.frame.jpg', '.captions.srt'].map((ending) =>
      all.find(({ name }) => name.endsWith(ending))!,
    );
    const video = await this.workshop.once(
      step,
      'video',
      parts.map(({ sha256 }) => sha256),
      () =>
        withScratchFolder(async (folder) => {
          const { makeVideo } = await import('#providers/production/index');
          const [m4b, frame, captions] = await Promise.all(
            parts.map(({ key, name }, i) => this.fetch(key, join(folder, `${i}${name.slice(-4)}`))),
          );
          const output = join(folder, 'video.mp4');
          const effort = {
            signal: step.interruption,
            onProgress: activityOf(this.database, target, 'encoding the video'),
          };
          await makeVideo(
            {
              m4b: m4b!,
              frame: frame!,
              captions: captions!,
              language: spokenLanguage(job, run.language),
              output,
            },
            effort,
          );
          return this.artifacts.putFile(
            job,
            { name: productName(job, run.language, 'mp4'), role: 'media', mediaType: 'video/mp4' },
            output,
          );
        }),
    );
    await step.commit(async (tx) => {
      await this.artifacts.list(tx, target, [], [video]);
      return goOn(tx, step, 'video.requested', run);
    });
  }

  /** The one given, else a generated one if that was asked for, else the book's own. Without any, the title is typeset. */
  private async coverOf(step: Step, script: Script): Promise<Cover> {
    const { job } = step;
    const { cover } = await this.documents.editorialOf(job);
    if (cover) return { picture: Buffer.from(cover, 'base64') };
    if (job.settings.production!.generateCover)
      return { picture: await this.store.get(await this.voices.paint(step, script)), titled: true };
    const { base } = job.document!;
    return (
      (await import('#formats/listening/index')).ownCover({
        ...base,
        bytes: await this.store.get(base.key),
      }) ?? {}
    );
  }

  private makeAudiobook(
    { job, interruption: signal }: Step,
    language: string,
    script: Script,
    spoken: readonly SpokenPiece[],
    cover: Cover,
  ) {
    return withScratchFolder(async (folder): Promise<StoredArtifact[]> => {
      const { makeArtwork, makeAudiobook } = await import('#providers/production/index');
      const artwork = await makeArtwork(
        { title: script.title, author: script.author, language: script.language, ...cover },
        folder,
      );
      const pieces = [];
      for (const [i, piece] of spoken.entries())
        pieces.push({ ...piece, path: await this.fetch(piece.key, join(folder, `${i}.wav`)) });
      const [m4b, mp3] = [join(folder, 'book.m4b'), join(folder, 'book.mp3')];
      const onProgress = activityOf(this.database, { job, language }, 'encoding the audiobook');
      const { spans } = await makeAudiobook(
        { script, pieces, cover: artwork.cover, m4b, mp3 },
        { signal, onProgress },
      );

      const put = (extension: string, role: 'media' | 'artwork', mediaType: string, path: string) =>
        this.artifacts.putFile(job, { name: productName(job, language, extension), role, mediaType }, path);
      return Promise.all([
        put('m4b', 'media', 'audio/mp4', m4b),
        put('mp3', 'media', 'audio/mpeg', mp3),
        ...Object.entries(artwork).map(([name, path]) =>
          put(`${name}.jpg`, 'artwork', 'image/jpeg', path as string),
        ),
        this.putCaptions(
          job,
          language,
          script,
          spoken.map(({ text }, i) => ({ text, ...spans[i]! })),
        ),
      ]);
    });
  }

  private async putCaptions(
    job: Job,
    language: string,
    script: Script,
    pieces: { text: string; start: number; end: number }[],
  ) {
    const [{ captionsOf }, { writeCues }] = await Promise.all([
      import('#quality/narration/index'),
      import('#formats/subtitles/index'),
    ]);
    const bytes = await writeCues(captionsOf(pieces, script.language), 'srt', script.language);
    return this.artifacts.put(job, {
      name: productName(job, language, 'captions.srt'),
      role: 'artwork',
      mediaType: 'application/x-subrip',
      bytes,
    });
  }

  private async fetch(key: string, path: string): Promise<string> {
    await pipeline(await this.store.open(key), createWriteStream(path));
    return path;
  }
}
