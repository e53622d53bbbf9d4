import type { Brief, Document, Dossier, ModelChoice } from '#contracts';
import { clip } from '#planning';
import { Models, together, type Step } from '#runtime';
import { Injectable } from '@nestjs/common';
import { readScenes, readStyle, scenesPrompt, stylePrompt } from '../prompts/director.js';
import { evenly, scenesOf, shardsOf } from './scenes.js';

const SHARD_TOKENS = 3000;
const MATERIAL_TOKENS = 9000;
const PASSAGE_TOKENS = 120;

const share = (most: number, { contextTokens = Infinity }: ModelChoice) =>
  Math.min(most, Math.floor(contextTokens / 2.5));

interface Reading {
  documents: readonly Document[];
  scenes: Brief['scenes'];
  rules: readonly string[];
  dossier: Dossier | undefined;
}

/** Reads the whole work in shards side by side, and then writes the style guide from what it found. */
@Injectable()
export class Director {
  constructor(private readonly models: Models) {}

  async readScenes(step: Step, { units }: Document): Promise<Brief['scenes']> {
    const model = step.job.settings.models.director!;
    const most = share(SHARD_TOKENS, model);
    const shards = shardsOf(scenesOf(units, most), most).map(async (shard) => {
      const prompt = scenesPrompt(
        step.job.document!.language,
        shard.map(({ text }) => text),
      );
      const answer = await this.models.askFor(step, model, { stage: 'brief', ...prompt }, (reply) =>
        readScenes(reply, shard.length),
      );
      return shard.map(({ first }, i) => ({
        first,
        checksum: units[first]!.checksum,
        line: answer?.value[i] ?? '',
      }));
    });
    return (await together(shards)).flat();
  }

  /** Undefined if the model gives none. */
  async writeStyle(step: Step, to: string, { documents, scenes, rules, dossier }: Reading) {
    const { goal, models, work } = step.job.settings;
    const room = share(MATERIAL_TOKENS, models.director!);
    const { title, author } = { ...documents[0]!, ...work };
    const passages = documents
      .flatMap(({ units }) => scenesOf(units, SHARD_TOKENS))
      .map(({ text }) => `Passage: ${clip(text, PASSAGE_TOKENS)}`);
    const lines = [
      ...(title ? [clip(`Title: ${title}${author ? `, by ${author}` : ''}`, 100)] : []),
      ...(dossier ? [`Research: ${clip(dossier.text, room * 0.3)}`] : []),
      ...evenly(
        scenes.flatMap(({ line }) => (line ? `Scene: ${line}` : [])),
        room * (dossier ? 0.4 : 0.65),
      ),
      ...evenly(passages, room * 0.25),
    ];
    const prompt = stylePrompt({ from: step.job.document!.language, to, goal, lines, rules });
    return (await this.models.askFor(step, models.director!, { stage: 'brief', ...prompt }, readStyle))
      ?.value;
  }
}
