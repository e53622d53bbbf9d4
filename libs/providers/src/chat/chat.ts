import { estimateTokens } from '#contracts';
import type OpenAI from 'openai';
import { asProviderError, ProviderError } from '../provider-error.js';
import { readAnswer } from '../remote/answered-error.js';
import type { Connection } from '../remote/connection.js';
import { callOpenAi } from '../remote/openai-sdk.js';
import { transportError } from '../remote/transport-error.js';
import { chatError, Moderated, wantCompletionTokens } from './chat-errors.js';
import type { Dialect } from './dialects.js';
import type { Endpoint } from './endpoint.js';
import type { Usage } from './prices.js';
import { searchBody } from './search.js';

export interface ChatRequest {
  model: string;
  /** The part that is the same from call to call comes first, so that providers' prompt caches hit. */
  system: string;
  user: string;
  maxTokens: number;
  search?: boolean | undefined;
}

export interface ChatReply {
  text: string;
  ending: 'complete' | 'cut-off' | 'refused';
  usage: Usage;
  /** The pages that the provider says it searched. */
  citations?: { url: string; title: string }[];
  /** The charge, where the provider states it. */
  usd?: number;
}

interface Annotation {
  url_citation?: { url?: unknown; title?: unknown };
}

/** Wider than the SDK's type: compatible servers leave parts out and add their own. */
interface Completion {
  error?: { code?: unknown };
  choices?: {
    finish_reason?: string | null;
    error?: { code?: unknown };
    message?: { content?: unknown; refusal?: unknown; annotations?: Annotation[] | null };
  }[];
  usage?: Partial<OpenAI.CompletionUsage> & {
    prompt_cache_hit_tokens?: number;
    cost?: number;
    is_byok?: boolean;
    cost_details?: { upstream_inference_cost?: number | null } | null;
  };
}

function bodyOf({ official, address }: Connection, dialect: Dialect, request: ChatRequest) {
  const cap = official || wantCompletionTokens.has(address) ? 'max_completion_tokens' : 'max_tokens';
  const messages = [
    { role: 'system' as const, content: request.system },
    { role: 'user' as const, content: request.user },
  ];
  return {
    model: request.model,
    messages,
    [cap]: request.maxTokens,
    ...dialect.extraBody,
    ...(request.search && searchBody(dialect, request.model)),
  };
}

function usageOf({ usage }: Completion, request: ChatRequest, text: string): Usage {
  const tokens = (value: unknown) =>
    Number.isInteger(value) && (value as number) >= 0 ? (value as number) : undefined;
  const inputTokens = tokens(usage?.prompt_tokens) ?? estimateTokens(request.system + request.user);
  const stated = tokens(usage?.completion_tokens) ?? estimateTokens(text);
  // Gemini bills thinking, which only its total includes.
  const outputTokens = Math.max(stated, (tokens(usage?.total_tokens) ?? 0) - inputTokens);
  const cachedTokens =
    tokens(usage?.prompt_tokens_details?.cached_tokens ?? usage?.prompt_cache_hit_tokens) ?? 0;
  return { inputTokens, outputTokens, cachedTokens: Math.min(cachedTokens, inputTokens) };
}

/** With the user's own vendor key at OpenRouter, `cost` is only a fee, and the vendor bills the rest. */
function chargeOf({ usage }: Completion): number | undefined {
  const parts = [usage?.cost, usage?.is_byok ? usage.cost_details?.upstream_inference_cost : 0];
  const isAmount = (part: unknown): part is number => typeof part === 'number' && part >= 0;
  return parts.every(isAmount) ? parts.reduce((sum, part) => sum + part) : undefined;
}

function citationsOf(annotations: Annotation[]) {
  const titles = new Map<string, string>();
  for (const { url, title } of annotations.flatMap((each) => each.url_citation ?? [])) {
    if (typeof url === 'string' && /^https?:\/\//.test(url))
      titles.set(url, typeof title === 'string' ? title : url);
  }
  return [...titles].map(([url, title]) => ({ url, title }));
}

/** Some servers give a list of parts, with the model's thinking in parts of another type. */
function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return (content as { type?: unknown; text?: unknown }[])
    .map(({ type, text }) => (type === 'text' && typeof text === 'string' ? text : ''))
    .join('');
}

function readCompletion(
  connection: Connection,
  completion: Completion | null,
  request: ChatRequest,
): ChatReply {
  const choice = completion?.choices?.[0];
  const error = completion?.error ?? choice?.error;
  if (error)
    throw chatError(
      connection,
      readAnswer(typeof error.code === 'number' ? error.code : 502, JSON.stringify({ error })),
    );
  if (!choice)
    throw transportError(connection.address, undefined, 'check that it is an OpenAI-compatible API');
  const reason = String(choice.finish_reason);
  if (['error', 'aborted', 'insufficient_system_resource'].includes(reason)) {
    throw new ProviderError('passing', `${connection.name} broke off its reply (${reason}).`);
  }
  const text = textOf(choice.message?.content);
  const refused = Boolean(choice.message?.refusal) || /^(content_filter|refusal)/.test(reason);
  const usd = chargeOf(completion);
  return {
    text,
    ending: refused ? 'refused' : reason === 'length' ? 'cut-off' : 'complete',
    usage: usageOf(completion, request, text),
    ...(request.search && { citations: citationsOf(choice.message?.annotations ?? []) }),
    ...(usd !== undefined && { usd }),
  };
}

/** One call, with no retry. */
export async function chat(
  endpoint: Endpoint,
  request: ChatRequest,
  signal: AbortSignal,
): Promise<ChatReply> {
  const { dialect, baseUrl, key, keyAdvice } = endpoint;
  const connection = {
    name: new URL(baseUrl).origin,
    address: baseUrl,
    official: endpoint.official && dialect.id === 'openai',
    model: request.model,
    key,
    keyAdvice,
    advice: 'check --base-url and --model',
  };
  const send = (client: OpenAI) => client.chat.completions.create(bodyOf(connection, dialect, request));
  try {
    return readCompletion(connection, await callOpenAi(connection, signal, send, chatError), request);
  } catch (error) {
    if (error instanceof Moderated)
      return { text: '', ending: 'refused', usage: { inputTokens: 0, outputTokens: 0 } };
    throw asProviderError(connection.name, error, signal);
  }
}
