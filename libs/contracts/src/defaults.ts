import type { Profile } from './editorial.js';
import { jobRequestSchema, type JobRequestInput } from './job-request.js';
import { settingName, type Settings } from './setting-names.js';

const OF_ONE_JOB = [
  'jobId',
  'task',
  'series',
  'seriesSize',
  'section',
  'title',
  'originalTitle',
  'date',
  'source',
  'author',
];
const OF_ONE_ENGINE = ['model', 'fallbackModel', 'models', 'candidates', 'baseUrl', 'price', 'contextTokens'];
const CONFIGURABLE = Object.keys(jobRequestSchema.shape)
  .filter((field) => !OF_ONE_JOB.includes(field))
  .map((field) => [field, settingName(field)] as const);

/** Fills in what a request leaves out. A configured model or address does not follow a request to another engine. */
export function withDefaults(request: JobRequestInput, settings: Settings): JobRequestInput {
  const configured = settings.DRAGOMAN_ENGINE?.toLowerCase() ?? (settings.DRAGOMAN_BASE_URL && 'openai');
  const otherEngine =
    configured && typeof request.engine === 'string' && request.engine.toLowerCase() !== configured;
  const filled: Record<string, unknown> = { ...request };
  for (const [field, name] of CONFIGURABLE) {
    if (settings[name] === undefined || (otherEngine && OF_ONE_ENGINE.includes(field))) continue;
    filled[field] ??= settings[name];
  }
  // A transcript or a narration has no target language, so any will do for the schema.
  return filled.task === 'transcribe' || filled.task === 'narrate' ? { ...filled, to: 'en' } : filled;
}

/** A profile that was asked for comes after flags and before settings. */
export function withProfileDefaults(request: JobRequestInput, profile: Profile | undefined): JobRequestInput {
  const given = Object.entries(request).filter(([, value]) => value !== undefined);
  const { to, ...defaults } = profile?.defaults ?? {};
  // Its languages belong to its own goal.
  const sameGoal =
    typeof request.goal !== 'string' ||
    request.goal.toLowerCase() === (profile?.defaults.goal ?? 'translate');
  return { ...defaults, ...(to && sameGoal && { to }), ...Object.fromEntries(given) };
}
