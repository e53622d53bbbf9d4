import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { ApertiumTranslator } from './apertium-translator.js';
import { BatchHandler } from './batch.handler.js';
import { ModelTranslator } from './model-translator.js';
import { PlanHandler } from './plan.handler.js';

@Module({ controllers: [PlanHandler, BatchHandler], providers: [ModelTranslator, ApertiumTranslator] })
class TranslateModule {}

export const translate: Service = { name: 'translate', module: TranslateModule };
