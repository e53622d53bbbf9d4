import { BadInput, parseInput, TERM_STATUSES, termSchema, type ProjectTerm, type Term } from '#contracts';
import { addTerms, Database, listTerms, settleTerms } from '#runtime';
import { Body, Controller, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { sendFile } from '../http/send-file.js';
import { receiveFile } from '../http/upload.js';
import { pairQuery, scopeOf } from './scope.js';

const MEDIA_TYPES = {
  csv: 'text/csv',
  tsv: 'text/tab-separated-values',
  yaml: 'application/yaml',
  tbx: 'application/x-tbx',
};
const listQuery = z.object({ status: z.enum(TERM_STATUSES).optional() });
const exportQuery = z.object({ format: z.enum(['csv', 'tsv', 'yaml', 'tbx']).default('csv') });
const settleBody = pairQuery.extend({
  status: z.enum(TERM_STATUSES),
  sources: z.array(z.string()).max(10_000).optional(),
});
const addBody = pairQuery.required().extend({ terms: z.array(termSchema).max(10_000) });

@Controller('v1/projects/:project/glossary')
export class GlossaryController {
  constructor(private readonly database: Database) {}

  @Get()
  async list(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Query() query: unknown,
  ): Promise<{ terms: ProjectTerm[] }> {
    return {
      terms: await listTerms(
        this.database,
        scopeOf(caller, project, query),
        parseInput(listQuery, query).status,
      ),
    };
  }

  /** Adds or corrects terms, as approved. */
  @Post()
  @HttpCode(200)
  async add(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Body() body: unknown,
  ): Promise<{ count: number }> {
    const { from, to, terms } = parseInput(addBody, body);
    await addTerms(this.database, { ...scopeOf(caller, project), from, to }, terms);
    return { count: terms.length };
  }

  /** Approves or rejects the named terms, or else all that are pending. */
  @Post('status')
  @HttpCode(200)
  async settle(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Body() body: unknown,
  ): Promise<{ count: number }> {
    const { status, sources } = parseInput(settleBody, body);
    return { count: await settleTerms(this.database, scopeOf(caller, project, body), status, sources) };
  }

  @Post('import')
  @HttpCode(200)
  async import(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Req() request: FastifyRequest,
  ): Promise<{ count: number }> {
    const { fields, file } = await receiveFile(request);
    const { from, to, ...scope } = scopeOf(caller, project, fields);
    const terms = (await import('#formats/interchange/index')).readGlossary(file, { from, to });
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
    });
    return { count: terms.length };
  }

  /** The approved terms. */
  @Get('export')
  async export(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Query() query: unknown,
    @Res() reply: FastifyReply,
  ) {
    const { format } = parseInput(exportQuery, query);
    const terms = await listTerms(this.database, scopeOf(caller, project, query), 'approved');
    const [from, another] = new Set(terms.map((term) => term.from));
    if (another) throw new BadInput('The glossary has several source languages; choose one with --from.');
    const bytes = (await import('#formats/interchange/index')).writeGlossary(terms, format, { from });
    await sendFile(reply, { name: `glossary.${format}`, mediaType: MEDIA_TYPES[format] }, bytes);
  }
}
