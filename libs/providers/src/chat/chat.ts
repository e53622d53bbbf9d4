import { estimateTokens } from '#contracts';
import OpenAI from 'openai';
import { ProviderError } from '../provider-error.js';
import { answeredError, transportError, type ErrorBody } from './chat-errors.js';
import type { Endpoint } from './endpoint.js';
import type { Usage } from './prices.js';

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
  error?: ErrorBody;
  choices?: {
    finish_reason?: string | null;
    error?: ErrorBody;
    message?: { content?: unknown; refusal?: unknown; annotations?: Annotation[] };
  }[];
  usage?: Partial<OpenAI.CompletionUsage> & { prompt_cache_hit_tokens?: number; cost?: number };
}

/** Servers other than OpenAI's own that have said that they take only `max_completion_tokens`. */
const wantCompletionTokens = new Set<string>();

/** Gemini wraps an error in an array, which the SDK would report as no body at all. */
async function fetchUnwrapped(...call: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...call);
  if (response.ok) return response;
  return new Response((await response.text()).replace(/^\s*\[(.*)\]\s*$/s, '$1') || null, response);
}

function send({ dialect, baseUrl, official, key }: Endpoint, request: ChatRequest, signal: AbortSignal) {
  const atOpenAi = official && dialect.id === 'openai';
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const client = new OpenAI({
    baseURL: baseUrl,
    apiKey: key ?? 'none',
    maxRetries: 0,
    logLevel: 'off',
    // The SDK adds headers from OPENAI_* variables, which are for OpenAI alone.
    fetch: (url, init) => fetchUnwrapped(url, atOpenAi ? init : { ...init, headers }),
  });
  const cap = atOpenAi || wantCompletionTokens.has(baseUrl) ? 'max_completion_tokens' : 'max_tokens';
  const messages = [
    { role: 'system' as const, content: request.system },
    { role: 'user' as const, content: request.user },
  ];
  const body = {
    model: request.model,
    messages,
    [cap]: request.maxTokens,
    ...dialect.extraBody,
    ...(request.search && dialect.searchBody),
  };
  return client.chat.completions.create(body, { signal });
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

function citationsOf(annotations: Annotation[] = []) {
  const titles = new Map<string, string>();
  for (const { url, title } of annotations.flatMap((each) => each.url_citation ?? [])) {
    if (typeof url === 'string' && /^https?:\/\//.test(url))
      titles.set(url, typeof title === 'string' ? title : url);
  }
  return [...titles].map(([url, title]) => ({ url, title }));
}

function readCompletion(endpoint: Endpoint, completion: Completion | null, request: ChatRequest): ChatReply {
  const choice = completion?.choices?.[0];
  const error = completion?.error ?? choice?.error;
  if (error) throw answeredError(endpoint, typeof error.code === 'number' ? error.code : 502, error);
  if (!choice) throw transportError(endpoint, undefined);
  const reason = String(choice.finish_reason);
  if (['error', 'aborted', 'insufficient_system_resource'].includes(reason)) {
    throw new ProviderError('passing', `${endpoint.dialect.id} broke off its reply (${reason}).`);
  }
  const text = typeof choice.message?.content === 'string' ? choice.message.content : '';
  const refused = Boolean(choice.message?.refusal) || /^(content_filter|refusal)/.test(reason);
  const usd = completion.usage?.cost;
  return {
    text,
    ending: refused ? 'refused' : reason === 'length' ? 'cut-off' : 'complete',
    usage: usageOf(completion, request, text),
    ...(request.search && { citations: citationsOf(choice.message?.annotations) }),
    ...(typeof usd === 'number' && usd >= 0 && { usd }),
  };
}

/** One call, with no retry. */
export async function chat(
  endpoint: Endpoint,
  request: ChatRequest,
  signal: AbortSignal,
): Promise<ChatReply> {
  try {
    return readCompletion(endpoint, await send(endpoint, request, signal), request);
  } catch (error) {
    if (error instanceof ProviderError) throw error;
    if (!(error instanceof OpenAI.APIError) || typeof error.status !== 'number')
      throw transportError(endpoint, error);
    if (error.code === 'unsupported_parameter' && error.param === 'max_tokens') {
      wantCompletionTokens.add(endpoint.baseUrl);
      throw new ProviderError('passing', `${request.model} does not take max_tokens.`, 0);
    }
    // OpenRouter's moderation turns away a text, not the key.
    if (error.status === 403 && endpoint.dialect.id === 'openrouter') {
      return { text: '', ending: 'refused', usage: { inputTokens: 0, outputTokens: 0 } };
    }
    const body = (typeof error.error === 'string' ? { message: error.error } : error.error) as
      ErrorBody | undefined;
    throw answeredError(endpoint, error.status, body, error.headers as Headers | undefined);
  }
}
