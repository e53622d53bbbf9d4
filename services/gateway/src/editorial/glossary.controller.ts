import {
  countSchema,
  projectTermSchema,
  BadInput,
  parseInput,
  TERM_STATUSES,
  termSchema,
  type ProjectTerm,
  type Term,
} from '#contracts';
import { readTerms } from '#planning';
import { addTerms, Database, listTerms, settleTerms } from '#runtime';
import { Controller, Param, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { Decisions } from '../access/decisions.js';
import { Calling, type Caller } from '../http/caller.js';
import { receiveFile } from '../http/form.js';
import { ANY_FILE, Parsed, Route, type Output } from '../http/route.js';
import { sendFile } from '../http/send-file.js';
import { pairQuery, scopeOf } from './scope.js';

const MEDIA_TYPES = {
  csv: 'text/csv',
  tsv: 'text/tab-separated-values',
  yaml: 'application/yaml',
  tbx: 'application/x-tbx',
};
const listQuery = pairQuery.extend({ status: z.enum(TERM_STATUSES).optional() });
const exportQuery = pairQuery.extend({ format: z.enum(['csv', 'tsv', 'yaml', 'tbx']).default('csv') });
const settleBody = pairQuery.extend({
  status: z.enum(TERM_STATUSES),
  sources: z.array(z.string()).max(10_000).optional(),
});
const addBody = pairQuery.required().extend({ terms: z.array(termSchema).max(10_000) });

@Controller()
export class GlossaryController {
  constructor(
    private readonly database: Database,
    private readonly decisions: Decisions,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/projects/:project/glossary',
    summary: 'List terms',
    role: 'submit',
    query: listQuery,
    response: z.object({ terms: z.array(projectTermSchema) }),
  })
  async list(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Parsed('query') query: Output<typeof listQuery>,
  ): Promise<{ terms: ProjectTerm[] }> {
    return {
      terms: await listTerms(this.database, scopeOf(caller, project, query), query.status),
    };
  }

  @Route({
    method: 'POST',
    path: '/v1/projects/:project/glossary',
    summary: 'Add or correct terms, as approved',
    role: 'review',
    body: addBody,
    response: countSchema,
  })
  async add(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Parsed('body') { from, to, terms }: Output<typeof addBody>,
  ): Promise<{ count: number }> {
    await addTerms(this.database, { ...scopeOf(caller, project), from, to }, terms);
    await this.decisions.record(caller, 'add-terms', { project }, { from, to, count: terms.length });
    return { count: terms.length };
  }

  @Route({
    method: 'POST',
    path: '/v1/projects/:project/glossary/status',
    summary: 'Approve or reject the named terms, or else all that are pending',
    role: 'review',
    body: settleBody,
    response: countSchema,
  })
  async settle(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Parsed('body') body: Output<typeof settleBody>,
  ): Promise<{ count: number }> {
    const { status, sources } = body;
    const count = await settleTerms(this.database, scopeOf(caller, project, body), status, sources);
    await this.decisions.record(caller, 'settle-terms', { project }, { status, sources, count });
    return { count };
  }

  @Route({
    method: 'POST',
    path: '/v1/projects/:project/glossary/import',
    summary: 'Add approved terms from CSV, TSV, XLSX, YAML or TBX',
    role: 'review',
    form: { files: ['file'], fields: pairQuery },
    response: countSchema,
  })
  async import(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Req() request: FastifyRequest,
  ): Promise<{ count: number }> {
    const { fields, file } = await receiveFile(request);
    const { from, to, ...scope } = scopeOf(caller, project, parseInput(pairQuery, fields));
    const terms = await readTerms(file, { from, to });
    if (!from || !terms.every((term) => to ?? term.to))
      throw new BadInput(`Name the languages of ${file.name} with --from and --to.`);
    const languageOf = (term: Term) => (to ?? term.to)!;
    await this.database.transaction(async (tx) => {
      for (const language of new Set(terms.map(languageOf))) {
        await addTerms(
          tx,
          { ...scope, from, to: language },
          terms.filter((term) => languageOf(term) === language),
        );
      }
      await this.decisions.record(caller, 'add-terms', { project }, { from, to, count: terms.length }, tx);
    });
    return { count: terms.length };
  }

  @Route({
    method: 'GET',
    path: '/v1/projects/:project/glossary/export',
    summary: 'Download the approved terms',
    role: 'submit',
    query: exportQuery,
    response: ANY_FILE,
  })
  async export(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Parsed('query') query: Output<typeof exportQuery>,
    @Res() reply: FastifyReply,
  ) {
    const { format } = query;
    const terms = await listTerms(this.database, scopeOf(caller, project, query), 'approved');
    const [from, another] = new Set(terms.map((term) => term.from));
    if (another) throw new BadInput('The glossary has several source languages; choose one with --from.');
    const bytes = (await import('#formats/interchange/index')).writeGlossary(terms, format, { from });
    await sendFile(reply, { name: `glossary.${format}`, mediaType: MEDIA_TYPES[format] }, bytes);
  }
}
