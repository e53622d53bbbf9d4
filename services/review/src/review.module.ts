import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { Adjudicator } from './adjudicator.js';
import { Auditor } from './auditor.js';
import { BatchHandler } from './batch.handler.js';
import { Continuity } from './continuity.js';
import { DecisionHandler } from './decision.handler.js';
import { MemoryHandler } from './memory.handler.js';
import { PostHandler } from './post.handler.js';
import { SealHandler } from './seal.handler.js';

@Module({
  controllers: [BatchHandler, SealHandler, DecisionHandler, MemoryHandler, PostHandler],
  providers: [Adjudicator, Auditor, Continuity],
})
class ReviewModule {}

export const review: Service = { name: 'review', module: ReviewModule };
