import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { Artifacts } from './artifacts.js';
import { EditionHandler } from './edition.handler.js';
import { ListeningHandler } from './production/listening.handler.js';
import { NarrationHandler } from './production/narration.handler.js';
import { Voices } from './production/voices.js';
import { Workshop } from './production/workshop.js';
import { ProfileHandler } from './profile.handler.js';
import { Courier } from './release/courier.js';
import { Posts } from './release/post.js';
import { ReleaseHandler } from './release/release.handler.js';
import { SubtitledVideo } from './subtitled-video.js';
import { TranscriptHandler } from './transcript.handler.js';

@Module({
  controllers: [
    EditionHandler,
    ProfileHandler,
    TranscriptHandler,
    ListeningHandler,
    NarrationHandler,
    ReleaseHandler,
  ],
  providers: [Artifacts, Courier, Posts, SubtitledVideo, Voices, Workshop],
})
class PublishModule {}

export const publish: Service = { name: 'publish', module: PublishModule };
