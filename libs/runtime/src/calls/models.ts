import { estimateTokens, type ModelChoice } from '#contracts';
import {
  costOf,
  endpointOf,
  isLanguageModel,
  ProviderError,
  startingLimit,
  systemName,
  worstSearchCost,
  type ChatReply,
} from '#providers';
import { Injectable } from '@nestjs/common';
import { Host } from '../host.js';
import type { Step } from '../steps/step.js';
import { isPeak } from './hours.js';
import { NobodyThere, type Order } from './order.js';
import { Purchases } from './purchases.js';

export interface Question {
  /** The name under which the ledger files the call. */
  stage: string;
  /** Its name and version, as in `audit@1`. */
  prompt: string;
  system: string;
  user: string;
  /** The most that a right answer can take. */
  outputTokens: number;
  attempt: number;
  /** Has the provider search the web, where it can. */
  search?: boolean;
}

export interface Answer extends ChatReply {
  hash: string;
  isNew: boolean;
  /** The engine and model that answered. */
  system: string;
}

/** Node's fetch drops a silent reply at 300 s. */
const LONGEST_CALL_MS = 290_000;
/** What a chat template adds to the messages. */
const TEMPLATE_TOKENS = 64;

const OFF_PEAK_RATE = 0.5;
const DOWN = ['passing', 'unreachable', 'timeout'];
const DOWN_MS = 60_000;
const NO_REPLY: ChatReply = { text: '', ending: 'complete', usage: { inputTokens: 0, outputTokens: 0 } };
/** A reply in the wrong form is asked for again this often. */
const TRIES_AT_FORM = 3;

/** Asks a language model, whichever role it plays. */
@Injectable()
export class Models {
  private readonly downUntil = new Map<string, number>();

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

  /** The job's fallback model takes over from one that is down. */
  async ask(step: Step, choice: ModelChoice, question: Question): Promise<Answer> {
    const { fallback } = step.job.settings.models;
    const name = `${systemName(choice)} ${choice.baseUrl}`;
    if (
      !fallback ||
      question.search ||
      systemName(fallback) === systemName(choice) ||
      !isLanguageModel(fallback)
    )
      return this.buy(step, choice, question);
    // What was bought from either before a restart is not bought from the other.
    const spare = await this.purchases.stored(step, this.order(step, fallback, question));
    const skips =
      (this.downUntil.get(name) ?? 0) > Date.now() &&
      !(await this.purchases.stored(step, this.order(step, choice, question)));
    if (spare || skips) return this.buy(step, fallback, question);
    return this.buy(step, choice, question).catch((error: Error) => {
      if (!(error instanceof NobodyThere || (error instanceof ProviderError && DOWN.includes(error.fault))))
        throw error;
      this.downUntil.set(name, Date.now() + DOWN_MS);
      return this.buy(step, fallback, question);
    });
  }

  private async buy(step: Step, choice: ModelChoice, question: Question): Promise<Answer> {
    const { reply, ...purchase } = await this.purchases.buy(step, this.order(step, choice, question));
    return { ...reply, ...purchase, system: systemName(choice) };
  }

  private order(
    step: Step,
    choice: ModelChoice,
    { stage, prompt, system, user, outputTokens, attempt, search }: Question,
  ): Order<ChatReply> {
    const settings = this.host.settingsFor(step.job);
    const endpoint = endpointOf(choice, settings);
    const { engine, model, price, contextTokens = Infinity } = choice;
    const promptTokens = estimateTokens(system + user);
    // Reasoning counts toward the cap, so a retry leaves more room for it.
    const wanted = outputTokens + endpoint.dialect.reasoningTokens * Math.min(attempt + 1, 4);
    const room = contextTokens - Math.ceil(promptTokens * 1.25) - TEMPLATE_TOKENS;
    // Ollama would cut the prompt and say nothing.
    if (room < 64) throw new ProviderError('too-long', `The request does not fit the context of ${model}.`);
    const maxTokens = Math.min(wanted, room);
    // No tokenizer makes more tokens than there are bytes.
    const worstUsage = {
      inputTokens: Buffer.byteLength(system + user) + TEMPLATE_TOKENS,
      outputTokens: maxTokens,
    };
    const worstCase =
      price &&
      (search ? worstSearchCost(endpoint.dialect, model, worstUsage, price) : costOf(worstUsage, price));
    const patience =
      endpoint.official && !endpoint.dialect.local && !search ? 30_000 + maxTokens * 50 : LONGEST_CALL_MS;
    const peakHours = endpoint.official ? endpoint.dialect.peakHours : undefined;

    return {
      stage,
      prompt,
      operation: 'chat',
      engine,
      model,
      server: endpoint.baseUrl,
      limit: startingLimit(choice),
      keys: endpoint.keys,
      peakHours,
      request: [system, user],
      attempt,
      unbought: NO_REPLY,
      worstCase: worstCase ?? 0,
      tokens: promptTokens + maxTokens,
      timeoutMs: Math.min(Number(settings.DRAGOMAN_TIMEOUT) * 1000 || patience, LONGEST_CALL_MS),
      async send(signal, key) {
        const { chat } = await import('#providers/chat/chat');
        const reply = await chat({ ...endpoint, key }, { model, system, user, maxTokens, search }, signal);
        const rate = peakHours && !isPeak(peakHours, Date.now()) ? OFF_PEAK_RATE : 1;
        return {
          reply,
          usage: reply.usage,
          usd: reply.usd ?? (price ? costOf(reply.usage, price) * rate : null),
        };
      },
    };
  }
}
