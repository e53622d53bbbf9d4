import { outputName, videoExtension } from '#contracts';
import { convert, detectFormat, formatByExtension, type Source } from '#formats';
import { ObjectStore, withScratchFolder, type Step } from '#runtime';
import { Injectable } from '@nestjs/common';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Artifacts, type StoredArtifact } from './artifacts.js';

/** The source video with its new subtitles: as a track, with nothing encoded again, or burned in. */
@Injectable()
export class SubtitledVideo {
  constructor(
    private readonly store: ObjectStore,
    private readonly artifacts: Artifacts,
  ) {}

  async make(
    { job, interruption: signal }: Step,
    language: string,
    edition: Source,
  ): Promise<StoredArtifact> {
    const { burnSubtitles, muxSubtitles, probeMedia } = await import('#providers/media/index');
    const { embed } = job.settings;
    const format = detectFormat(edition).id;
    const kind = format === 'ass' || format === 'vtt' ? format : 'srt';
    const extension = videoExtension(job.source.name);
    return withScratchFolder(async (folder) => {
      const [subtitles, video] = [join(folder, `subtitles.${kind}`), join(folder, `video.${extension}`)];
      await writeFile(subtitles, (await convert(edition, formatByExtension(kind)!)).bytes);
      await this.store.withFile(job.source.key, async (path) => {
        const media = await probeMedia(path, signal);
        await (embed === 'burn'
          ? burnSubtitles(media, subtitles, video, signal)
          : muxSubtitles(media, [{ path: subtitles, language }], video, signal));
      });
      const mediaType = extension === 'mkv' ? 'video/x-matroska' : 'video/mp4';
      return this.artifacts.putFile(
        job,
        { name: outputName(job.source.name, language, extension), role: 'media', mediaType },
        video,
      );
    });
  }
}
