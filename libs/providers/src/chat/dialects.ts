/** What differs between the services that speak OpenAI's chat protocol. */
export interface Dialect {
  id: string;
  baseUrl: string;
  keyName?: string;
  defaultModel?: string;
  /** Runs on the user's machine: free, and queues calls instead of refusing them. */
  local?: boolean;
  /** Assumed when the user gives none. */
  contextTokens?: number;
  /** Room in the output cap for reasoning, which counts toward it. */
  reasoningTokens: number;
  /** The type of its tool that searches the web. */
  searchTool?: string;
  /** Weekday hours, in UTC, outside which it charges half. */
  peakHours?: string[];
  extraBody?: Record<string, unknown>;
}

/** With no engine named, the first whose key is set is used. */
export const dialects: readonly Dialect[] = [
  {
    id: 'openai',
    baseUrl: 'https://api.openai.com/v1',
    keyName: 'OPENAI_API_KEY',
    defaultModel: 'gpt-6-luna',
    reasoningTokens: 2000,
  },
  {
    id: 'gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai/',
    keyName: 'GEMINI_API_KEY',
    defaultModel: 'gemini-3.5-flash-lite',
    reasoningTokens: 2000,
  },
  {
    id: 'deepseek',
    baseUrl: 'https://api.deepseek.com',
    keyName: 'DEEPSEEK_API_KEY',
    defaultModel: 'deepseek-flash',
    reasoningTokens: 0,
    peakHours: ['01:00-04:00', '06:00-10:00'],
    extraBody: { thinking: { type: 'disabled' } },
  },
  {
    id: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1/',
    keyName: 'ANTHROPIC_API_KEY',
    defaultModel: 'claude-haiku-5-5',
    reasoningTokens: 2000,
  },
  {
    id: 'openrouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyName: 'OPENROUTER_API_KEY',
    defaultModel: 'openai/gpt-6-luna',
    searchTool: 'openrouter:web_search',
    reasoningTokens: 2000,
  },
  {
    id: 'ollama',
    baseUrl: 'http://127.0.0.1:11434/v1',
    keyName: 'OLLAMA_API_KEY',
    local: true,
    contextTokens: 4096,
    reasoningTokens: 1000,
  },
  {
    id: 'llama.cpp',
    baseUrl: 'http://127.0.0.1:8080/v1',
    keyName: 'LLAMA_API_KEY',

    local: true,
    contextTokens: 4096,
    reasoningTokens: 1000,
  },
];

export function findDialect(id: string): Dialect | undefined {
  const letters = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');
  return dialects.find((dialect) => letters(dialect.id) === letters(id));
}
