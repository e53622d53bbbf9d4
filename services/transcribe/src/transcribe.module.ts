import type { Service } from '#runtime';
import { Module } from '@nestjs/common';
import { Listener } from './listener.js';
import { TranscribeHandler } from './transcribe.handler.js';

@Module({ controllers: [TranscribeHandler], providers: [Listener] })
class TranscribeModule {}

export const transcribe: Service = { name: 'transcribe', module: TranscribeModule };
