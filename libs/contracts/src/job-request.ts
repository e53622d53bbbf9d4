import * as z from 'zod';
import { BadInput, messageOf } from './errors.js';
import { GOALS } from './findings.js';
import { PRESET_NAMES } from './presets.js';
import { parseLanguage } from './languages.js';
import { flagName } from './setting-names.js';

/** Fields arrive as text from flags, forms and the environment, and as values from programs. */
const split = (value: unknown) =>
  typeof value === 'string' ? value.split(',').flatMap((item) => item.trim() || []) : value;
const list = <T extends z.ZodType>(item: T) => z.preprocess(split, z.array(item));
const oneOf = <const T extends readonly [string, ...string[]]>(values: T) =>
  z.preprocess(
    (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
    z.enum(values, `must be one of ${values.join(', ')}`),
  );
const amount = z.coerce.number('must be a number').nonnegative('must not be negative');
const count = (most: number) =>
  amount.int('must be a whole number').min(1, 'must be 1 or more').max(most, `must be ${most} or less`);
const line = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, 'must be one line');

export const languageSchema = z.string().transform((text, context) => {
  try {
    return parseLanguage(text);
  } catch (error) {
    context.addIssue({ code: 'custom', message: messageOf(error), params: { whole: true } });
    return z.NEVER;
  }
});

/** Names become parts of object keys and URLs. */
export const nameSchema = z
  .string()
  .regex(
    /^[\p{L}\p{N}]([\p{L}\p{N}_. -]{0,78}[\p{L}\p{N}])?$/u,
    'must be 1 to 80 letters, digits, dots or dashes',
  );

export const gatePolicySchema = z.strictObject({
  sensitivity: z.enum(['relaxed', 'normal', 'strict']).optional(),
  findings: z.record(z.string(), z.enum(['hard', 'suspect', 'warning', 'off'])).optional(),
  warningsBlock: z.boolean().optional(),
});

export const jsonField = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value) => {
    try {
      return typeof value === 'string' ? (JSON.parse(value) as unknown) : value;
    } catch {
      return value;
    }
  }, schema);

const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false');

export const RELEASE_TARGETS = ['folder', 's3', 'archive', 'youtube', 'git'] as const;
export const TASKS = ['translate', 'profile', 'transcribe', 'narrate'] as const;

/** What a caller may ask of a job. Each field is also a flag and a setting. */
export const EMBEDDINGS = ['mux', 'burn'] as const;
export const REVIEW_MODES = ['auto', 'always'] as const;

export const jobRequestSchema = z.strictObject({
  to: z.preprocess(
    split,
    z
      .array(languageSchema, 'is missing: name a language, as in --to es')
      .min(1, 'must name a language')
      .max(50),
  ),
  from: languageSchema.optional(),
  preset: oneOf(PRESET_NAMES).optional(),
  goal: z.preprocess((value) => (value === 'modernize' ? 'modernise' : value), oneOf(GOALS)).optional(),
  /** `profile` drafts a profile for the work, and `transcribe` stops at a recording's own words. */
  task: oneOf(TASKS).optional(),
  engine: line.toLowerCase().optional(),
  model: line.optional(),
  fallbackModel: line.optional(),
  /** `role=model` or `role=engine:model`. */
  models: list(line).optional(),
  candidates: list(line).optional(),
  profile: line.optional(),
  sequential: flag.optional(),
  renew: flag.optional(),
  /** Jobs that name one series share a brief, which waits until `seriesSize` of them have been read. */
  series: nameSchema.optional(),
  seriesSize: count(1000).optional(),
  speechEngines: list(line).optional(),
  /** A track's number or language. */
  audioTrack: line.optional(),
  /** Takes the source from a subtitle track instead of the audio: its number or language, or `auto`. */
  subtitleTrack: line.optional(),
  embed: oneOf(EMBEDDINGS).optional(),
  bilingual: flag.optional(),
  format: line.toLowerCase().optional(),
  textFirst: flag.optional(),
  fit: flag.optional(),
  /** Addresses to tell when the job is done, fails, pauses or needs a person. */
  webhook: list(
    z.url({ protocol: /^((ntfy|slack|discord)\+)?https?$/, error: 'must be an http or https address' }),
  ).optional(),
  /** Chapters as `inspect` numbers them: `3` or `3-5`. */
  section: z.coerce
    .string()
    .regex(/^\d+(-\d+)?$/, 'must be a number or a range from "dragoman inspect", such as 3 or 3-5')
    .optional(),
  title: line.optional(),
  originalTitle: line.optional(),
  author: line.optional(),
  /** Of the work, in any words. */
  date: line.optional(),
  /** Where the text comes from. */
  source: line.optional(),
  research: flag.optional(),
  listen: flag.optional(),
  narrate: flag.optional(),
  voiceEngine: line.toLowerCase().optional(),
  video: flag.optional(),
  generateCover: flag.optional(),
  post: flag.optional(),
  release: list(oneOf(RELEASE_TARGETS)).optional(),
  review: oneOf(REVIEW_MODES).optional(),
  baseUrl: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address' })
    .refine(
      (url) => !/^[^/]*\/\/[^/]*@|[?#]/.test(url),
      'must hold no password or query; keys go in the environment',
    )
    .optional(),
  contextTokens: count(10_000_000).min(1024, 'must be 1024 or more').optional(),
  concurrency: count(1024).optional(),
  encoding: line.optional(),
  maxCost: amount.optional(),
  price: list(amount)
    .refine((pair) => pair.length === 2, 'must be two amounts, as in 0.10,0.50')
    .optional(),
  project: nameSchema.default('default'),
  jobId: nameSchema.optional(),
});
export type JobRequest = z.output<typeof jobRequestSchema>;
export type JobRequestInput = Partial<Record<keyof JobRequest, unknown>>;

/** Parses what a user gave, and words the first thing wrong with it. */
export function parseInput<T extends z.ZodType>(schema: T, input: unknown): z.output<T> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0]!;
  if (issue.code === 'custom' && issue.params?.whole) throw new BadInput(issue.message);
  const field = issue.path
    .filter((part) => typeof part === 'string')
    .map(flagName)
    .join('.');
  if (!field) throw new BadInput(`${issue.message}.`);
  throw new BadInput(`"${field}"${/^[A-Z]/.test(issue.message) ? ':' : ''} ${issue.message}.`);
}
