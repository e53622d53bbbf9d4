import { BadInput, baseLanguage, parseInput, type MemoryEntry, type Proposal } from '#contracts';
import {
  addTerms,
  Database,
  engineWeights,
  forget,
  listMemory,
  listProposals,
  remember,
  settleProposal,
} from '#runtime';
import {
  Body,
  Controller,
  Delete,
  Get,
  HttpCode,
  NotFoundException,
  Param,
  Post,
  Query,
  Req,
  Res,
} from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { sendFile } from '../http/send-file.js';
import { receiveFile } from '../http/upload.js';
import { scopeOf } from './scope.js';

const filter = z.object({ search: z.string().min(1).optional(), job: z.string().optional() });
const listQuery = filter.extend({
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  offset: z.coerce.number().int().min(0).default(0),
});
const forgetQuery = filter.extend({ all: z.stringbool().default(false) });
const settleBody = z.object({ status: z.enum(['approved', 'rejected']) });
const MOST_EXPORTED = 1_000_000;

@Controller('v1/projects/:project')
export class MemoryController {
  constructor(private readonly database: Database) {}

  @Get('memory')
  async list(@Calling() caller: Caller, @Param('project') project: string, @Query() query: unknown) {
    const { limit, offset, ...wanted } = parseInput(listQuery, query);
    const scope = scopeOf(caller, project, query);
    const found = await listMemory(this.database, scope, wanted, limit, offset);
    const entries = found.map(({ from, to, source, target, origin, job }): MemoryEntry => ({
      from,
      to,
      source,
      target,
      origin,
      job,
    }));
    return { entries, weights: await engineWeights(this.database, scope) };
  }

  @Delete('memory')
  async forget(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Query() query: unknown,
  ): Promise<{ count: number }> {
    const { all, ...wanted } = parseInput(forgetQuery, query);
    if (!all && !wanted.search && !wanted.job)
      throw new BadInput('Say what to forget: some text, --job or --all.');
    return {
      count: await this.database.transaction((tx) => forget(tx, scopeOf(caller, project, query), wanted)),
    };
  }

  /** TMX. A regional target, such as es-ES, is filed under `to` where that is given. */
  @Post('memory/import')
  @HttpCode(200)
  async import(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Req() request: FastifyRequest,
  ): Promise<{ count: number }> {
    const { fields, file } = await receiveFile(request);
    const scope = scopeOf(caller, project, fields);
    const pairs = (await import('#formats/interchange/index'))
      .readTmx(file)
      .filter(({ to }) => !scope.to || baseLanguage(to) === baseLanguage(scope.to));
    await this.database.transaction(async (tx) => {
      for (const languages of new Set(pairs.map(({ from, to }) => `${from} ${to}`))) {
        const own = pairs.filter(({ from, to }) => `${from} ${to}` === languages);
        const entries = own.map(({ source, target }) => ({ source, target, origin: 'import' as const }));
        await remember(tx, { ...scope, from: own[0]!.from, to: scope.to ?? own[0]!.to }, null, entries);
      }
    });
    return { count: pairs.length };
  }

  @Get('memory/export')
  async export(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Query() query: unknown,
    @Res() reply: FastifyReply,
  ) {
    const entries = await listMemory(
      this.database,
      scopeOf(caller, project, query),
      parseInput(filter, query),
      MOST_EXPORTED,
    );
    await sendFile(
      reply,
      { name: 'memory.tmx', mediaType: 'application/x-tmx+xml' },
      (await import('#formats/interchange/index')).writeTmx(entries),
    );
  }

  @Get('proposals')
  async proposals(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Query() query: unknown,
  ): Promise<{ proposals: Proposal[] }> {
    return { proposals: await listProposals(this.database, scopeOf(caller, project, query)) };
  }

  @Post('proposals/:id')
  @HttpCode(200)
  settle(
    @Calling() caller: Caller,
    @Param() { project, id }: { project: string; id: string },
    @Body() body: unknown,
  ): Promise<Proposal> {
    const scope = scopeOf(caller, project);
    const { status } = parseInput(settleBody, body);
    return this.database.transaction(async (tx) => {
      const proposal = await settleProposal(tx, scope, id, status);
      if (!proposal)
        throw new NotFoundException(`There is no proposal "${id}"; "dragoman memory proposals" lists them.`);
      if (status === 'approved' && proposal.term)
        await addTerms(tx, { ...scope, from: proposal.from, to: proposal.to }, [proposal.term]);
      return proposal;
    });
  }
}
