import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { Artifacts } from './artifacts.js';
import { EditionHandler } from './edition.handler.js';
import { ProfileHandler } from './profile.handler.js';
import { SubtitledVideo } from './subtitled-video.js';
import { TranscriptHandler } from './transcript.handler.js';

@Module({
  controllers: [EditionHandler, ProfileHandler, TranscriptHandler],
  providers: [Artifacts, SubtitledVideo],
})
class PublishModule {}

export const publish: Service = { name: 'publish', module: PublishModule };
