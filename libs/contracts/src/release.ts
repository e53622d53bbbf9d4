import * as z from 'zod';
import type { Subject } from './events.js';
import type { RELEASE_TARGETS } from './job-request.js';

export interface Work {
  title: string;
  originalTitle?: string | undefined;
  author: string;
  date?: string | undefined;
  source?: string | undefined;
}

/** The optional steps around an edition. Each implies those that it is made from. */
export interface Production {
  research: boolean;
  listen: boolean;
  narrate: boolean;
  voiceEngine?: string | undefined;
  video: boolean;
  generateCover: boolean;
  post: boolean;
  release: (typeof RELEASE_TARGETS)[number][];
}

export interface Dossier {
  /** Markdown. */
  text: string;
  citations: { url: string; title: string }[];
  /** A model's, with the hash of the call that made it, or the user's own. There is no third kind. */
  origin: { by: 'model'; system: string; call: string } | { by: 'user' };
}

/** The steps after an edition, in order, each with the guard that says whether a job takes it. */
export const PRODUCTION_STEPS = [
  ['edition.staged', () => true],
  ['narration.requested', ({ narrate }) => narrate],
  ['video.requested', ({ video }) => video],
  ['post.requested', ({ post }) => post],
  ['release.requested', ({ release }) => release.length > 0],
] as const satisfies readonly (readonly [Subject, (production: Production) => boolean])[];
export type ProductionStep = (typeof PRODUCTION_STEPS)[number][0];

export function stepAfter(done: ProductionStep, production: Production): ProductionStep | undefined {
  const later = PRODUCTION_STEPS.slice(PRODUCTION_STEPS.findIndex(([subject]) => subject === done) + 1);
  return later.find(([, isWanted]) => isWanted(production))?.[0];
}

export const RELEASE_STATES = ['preparing', 'staged', 'approved', 'released', 'aborted'] as const;
export type ReleaseState = (typeof RELEASE_STATES)[number];

/** Every way in which a release can move. Only `approve` leads towards the public, and `change` undoes it. */
export const RELEASE_TRANSITIONS = {
  stage: { from: ['preparing'], to: 'staged' },
  change: { from: ['preparing', 'staged', 'aborted'], to: 'preparing' },
  approve: { from: ['staged'], to: 'approved' },
  finish: { from: ['approved'], to: 'released' },
  abort: { from: ['staged'], to: 'aborted' },
} as const satisfies Record<string, { from: readonly ReleaseState[]; to: ReleaseState }>;
export type ReleaseCommand = keyof typeof RELEASE_TRANSITIONS;

const words = (most: number) => z.string().trim().min(1).max(most);

/** What a person may mend. */
export const releaseDetailsSchema = z.object({
  title: words(200),
  author: words(200),
  description: words(4000),
  attribution: words(1000),
});
export type ReleaseDetails = z.infer<typeof releaseDetailsSchema>;

export const mendRequestSchema = releaseDetailsSchema.partial().extend({
  /** A picture, in base64. */
  thumbnail: z.base64().optional(),
  redoResearch: z.boolean().optional(),
});
export type MendRequest = z.infer<typeof mendRequestSchema>;

export const approvalSchema = z.object({
  edition: z
    .string()
    .toLowerCase()
    .regex(/^[\da-f]{12,64}$/, "must be the edition's hash, or at least its first 12 characters"),
});

export const releaseViewSchema = z.object({
  job: z.string(),
  language: z.string(),
  state: z.enum(RELEASE_STATES),
  /** The hash of every file and detail that would go public. An approval names it. */
  edition: z.string().nullable(),
  details: releaseDetailsSchema,
  /** `url` is the private preview while staged, and the public address once released. */
  targets: z.array(z.object({ id: z.string(), url: z.string().nullable(), notes: z.array(z.string()) })),
  files: z.array(z.object({ role: z.string(), name: z.string(), size: z.number(), sha256: z.string() })),
  /** Whose research it rests on. */
  research: z.enum(['model', 'user']).nullable(),
  approvedBy: z.string().nullable(),
});
export type ReleaseView = z.infer<typeof releaseViewSchema>;
