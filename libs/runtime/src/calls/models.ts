import { estimateTokens, type ModelChoice } from '#contracts';
import { costOf, endpointOf, startingLimit, type ChatReply } from '#providers';
import { Injectable } from '@nestjs/common';
import { Host } from '../host.js';
import type { Step } from '../steps/step.js';
import { Purchases } from './purchases.js';

export interface Question {
  /** The name under which the ledger files the call. */
  stage: string;
  system: string;
  user: string;
  /** The most that a right answer can take. */
  outputTokens: number;
  attempt: number;
}

export interface Answer extends ChatReply {
  hash: string;
}

/** Node's fetch drops a silent reply at 300 s. */
const LONGEST_CALL_MS = 290_000;
/** What a chat template adds to the messages. */
const TEMPLATE_TOKENS = 64;

/** Asks a language model, whichever role it plays. */
@Injectable()
export class Models {
  constructor(
    private readonly purchases: Purchases,
    private readonly host: Host,
  ) {}

  async ask(
    step: Step,
    choice: ModelChoice,
    { stage, system, user, outputTokens, attempt }: Question,
  ): Promise<Answer> {
    const settings = this.host.settingsFor(step.job);
    const endpoint = endpointOf(choice, settings);
    const { engine, model, price, contextTokens = Infinity } = choice;
    // Reasoning counts toward the cap, so a retry leaves more room for it.
    const wanted = outputTokens + endpoint.dialect.reasoningTokens * Math.min(attempt + 1, 4);
    const room = contextTokens - Math.ceil(estimateTokens(system + user) * 1.25) - TEMPLATE_TOKENS;
    const maxTokens = Math.max(64, Math.min(wanted, room));
    // No tokenizer makes more tokens than there are bytes.
    const worstUsage = {
      inputTokens: Buffer.byteLength(system + user) + TEMPLATE_TOKENS,
      outputTokens: maxTokens,
    };
    const patience = endpoint.official && !endpoint.dialect.local ? 30_000 + maxTokens * 50 : LONGEST_CALL_MS;

    const { reply, hash } = await this.purchases.buy(step, {
      stage,
      operation: 'chat',
      engine,
      model,
      server: endpoint.baseUrl,
      limit: startingLimit(choice),
      request: [system, user],
      attempt,
      worstCase: price ? costOf(worstUsage, price) : 0,
      timeoutMs: Math.min(Number(settings.DRAGOMAN_TIMEOUT) * 1000 || patience, LONGEST_CALL_MS),
      async send(signal) {
        const { chat } = await import('#providers/chat/chat');
        const reply = await chat(endpoint, { model, system, user, maxTokens }, signal);
        return { reply, usage: reply.usage, usd: reply.usd ?? (price ? costOf(reply.usage, price) : null) };
      },
    });
    return { ...reply, hash };
  }
}
