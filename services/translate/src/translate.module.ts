import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { ApertiumTranslator } from './apertium-translator.js';
import { BatchHandler } from './batch.handler.js';
import { Briefing } from './briefing/briefing.js';
import { Director } from './briefing/director.js';
import { Researcher } from './briefing/researcher.js';
import { Terminologist } from './briefing/terminologist.js';
import { ModelTranslator } from './model-translator.js';
import { PlanHandler } from './plan.handler.js';
import { ResearchHandler } from './research.handler.js';
import { RewriteHandler } from './rewrite.handler.js';

@Module({
  controllers: [PlanHandler, BatchHandler, RewriteHandler, ResearchHandler],
  providers: [ApertiumTranslator, Briefing, Director, ModelTranslator, Researcher, Terminologist],
})
class TranslateModule {}

export const translate: Service = { name: 'translate', module: TranslateModule };
