import type { Job } from '#contracts';

/** Nothing that is remembered crosses a tenant, a project or a language pair. */
export interface PairScope {
  tenant: string;
  project: string;
  from: string;
  to: string;
}

/** A project's pairs: all of them, or those with the given languages. */
export type ProjectScope = Pick<PairScope, 'tenant' | 'project'> & {
  from?: string | undefined;
  to?: string | undefined;
};

export const pairOf = ({ tenant, project, document }: Job, to: string): PairScope => ({
  tenant,
  project,
  from: document!.language,
  to,
});

export const PAIR_COLUMNS = 'tenant, project, source_language, language';
/** A regional source, such as en-GB, shares what is known of its language. */
export const IN_SCOPE =
  'tenant = $1 and project = $2 and ($3::text is null or source_language = $3) and ($4::text is null or language = $4)';
export const scopeKey = ({ tenant, project, from, to }: ProjectScope) => [
  tenant,
  project,
  from?.split('-')[0] ?? null,
  to ?? null,
];
export const AS_PAIR = `jsonb_build_object('from', source_language, 'to', language)`;
