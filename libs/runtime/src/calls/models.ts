import { estimateTokens, type ModelChoice } from '#contracts';
import { costOf, endpointOf, ProviderError, startingLimit, type ChatReply } from '#providers';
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

const NO_REPLY: ChatReply = { text: '', ending: 'complete', usage: { inputTokens: 0, outputTokens: 0 } };
/** A reply in the wrong form is asked for again this often. */
const TRIES_AT_FORM = 3;

/** Asks a language model, whichever role it plays. */
@Injectable()
export class Models {
  constructor(
    private readonly purchases: Purchases,
    private readonly host: Host,
  ) {}

  /** Asks until `read` accepts a reply. Undefined if it accepts none, or the question is too much for the model. */
  async askFor<T>(
    step: Step,
    choice: ModelChoice,
    question: Omit<Question, 'attempt'>,
    read: (text: string) => T | undefined,
  ) {
    for (let attempt = 0; attempt < TRIES_AT_FORM; attempt++) {
      const answer = await this.ask(step, choice, { ...question, attempt }).catch((error: unknown) => {
        if (error instanceof ProviderError && (error.fault === 'too-long' || error.fault === 'timeout'))
          return undefined;
        throw error;
      });
      if (!answer) return undefined;
      const value =
        answer.ending === 'complete' ? read(answer.text.replace(/^[^]*<\/think>/, '').trim()) : undefined;
      if (value !== undefined) return { value, call: answer.hash };
    }
    return undefined;
  }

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
    // Ollama would cut the prompt and say nothing.
    if (room < 64) throw new ProviderError('too-long', `The request does not fit the context of ${model}.`);
    const maxTokens = Math.min(wanted, room);
    // No tokenizer makes more tokens than there are bytes.
    const worstUsage = {
      inputTokens: Buffer.byteLength(system + user) + TEMPLATE_TOKENS,
      outputTokens: maxTokens,
    };
    const patience = endpoint.official && !endpoint.dialect.local ? 30_000 + maxTokens * 50 : LONGEST_CALL_MS;

    const { reply, hash } = await this.purchases.buy<ChatReply>(step, {
      stage,
      operation: 'chat',
      engine,
      model,
      server: endpoint.baseUrl,
      limit: startingLimit(choice),
      request: [system, user],
      attempt,
      unbought: NO_REPLY,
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
