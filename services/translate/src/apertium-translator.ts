import { startingLimit } from '#providers';
import { Purchases } from '#runtime';
import { Injectable } from '@nestjs/common';
import { flatText } from '#planning';
import type { Assignment, Rendering, Translator } from './translator.js';

@Injectable()
export class ApertiumTranslator implements Translator {
  private readonly modes = new Map<string, Promise<string>>();

  constructor(private readonly purchases: Purchases) {}

  async translate({ step, model, document, to, units }: Assignment): Promise<Rendering[]> {
    const { apertiumMode, translateWithApertium } = await import('#providers/apertium');
    const pair = `${document.language} ${to}`;
    if (!this.modes.has(pair)) this.modes.set(pair, apertiumMode(document.language, to));
    const mode = await this.modes.get(pair)!.catch((error: unknown) => {
      // The user may install the pair and resume.
      this.modes.delete(pair);
      throw error;
    });
    const texts = units.map((unit) => flatText(document.units[unit]!));
    const { reply, hash } = await this.purchases.buy(step, {
      stage: 'translate',
      operation: 'translate',
      engine: model.engine,
      model: mode,
      limit: startingLimit(model),
      request: texts,
      // Its rules give the same answer every time.
      attempt: 0,
      worstCase: 0,
      timeoutMs: 300_000,
      send: async (signal) => ({ reply: await translateWithApertium(mode, texts, signal), usd: 0 }),
    });
    return reply.map((text) => ({ text, call: hash }));
  }
}
