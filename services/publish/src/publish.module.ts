import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { Artifacts } from './artifacts.js';
import { EditionHandler } from './edition.handler.js';

@Module({ controllers: [EditionHandler], providers: [Artifacts] })
class PublishModule {}

export const publish: Service = { name: 'publish', module: PublishModule };
