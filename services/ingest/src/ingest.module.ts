import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { IngestHandler } from './ingest.handler.js';

@Module({ controllers: [IngestHandler] })
class IngestModule {}

export const ingest: Service = { name: 'ingest', module: IngestModule };
