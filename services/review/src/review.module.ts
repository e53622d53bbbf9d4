import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { BatchHandler } from './batch.handler.js';
import { DecisionHandler } from './decision.handler.js';
import { SealHandler } from './seal.handler.js';

@Module({ controllers: [BatchHandler, SealHandler, DecisionHandler] })
class ReviewModule {}

export const review: Service = { name: 'review', module: ReviewModule };
