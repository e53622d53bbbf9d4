import {
  countSchema,
  memoryEntrySchema,
  proposalSchema,
  BadInput,
  baseLanguage,
  parseInput,
  type MemoryEntry,
  type Proposal,
} from '#contracts';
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
import { Controller, NotFoundException, Param, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { Decisions } from '../access/decisions.js';
import { Calling, type Caller } from '../http/caller.js';
import { receiveFile } from '../http/form.js';
import { Parsed, Route, type Output } from '../http/route.js';
import { sendFile } from '../http/send-file.js';
import { pairQuery, scopeOf, type Pair } from './scope.js';

const filter = pairQuery.extend({ search: z.string().min(1).optional(), job: z.string().optional() });
const listQuery = filter.extend({
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  offset: z.coerce.number().int().min(0).default(0),
});
const forgetQuery = filter.extend({ all: z.stringbool().default(false) });
const settleBody = z.object({ status: z.enum(['approved', 'rejected']) });
const memoryPage = z.object({
  entries: z.array(memoryEntrySchema),
  weights: z.record(z.string(), z.number()),
});
const MOST_EXPORTED = 1_000_000;

@Controller()
export class MemoryController {
  constructor(
    private readonly database: Database,
    private readonly decisions: Decisions,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/projects/:project/memory',
    summary: 'List remembered translations, newest first',
    role: 'submit',
    query: listQuery,
    response: memoryPage,
  })
  async list(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Parsed('query') query: Output<typeof listQuery>,
  ) {
    const { limit, offset, ...wanted } = query;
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

  @Route({
    method: 'DELETE',
    path: '/v1/projects/:project/memory',
    summary: 'Forget translations',
    role: 'review',
    query: forgetQuery,
    response: countSchema,
  })
  async forget(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Parsed('query') query: Output<typeof forgetQuery>,
  ): Promise<{ count: number }> {
    const { all, ...wanted } = query;
    if (!all && !wanted.search && !wanted.job)
      throw new BadInput('Say what to forget: some text, --job or --all.');
    const count = await this.database.transaction((tx) =>
      forget(tx, scopeOf(caller, project, query), wanted),
    );
    await this.decisions.record(caller, 'forget', { project }, { count });
    return { count };
  }

  @Route({
    method: 'POST',
    path: '/v1/projects/:project/memory/import',
    summary: 'Add a TMX file; a regional target is filed under `to` where that is given',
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
    const scope = scopeOf(caller, project, parseInput(pairQuery, fields));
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

  @Route({
    method: 'GET',
    path: '/v1/projects/:project/memory/export',
    summary: 'Download the memory as TMX',
    role: 'submit',
    query: filter,
    response: 'application/x-tmx+xml',
  })
  async export(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Parsed('query') query: Output<typeof filter>,
    @Res() reply: FastifyReply,
  ) {
    const entries = await listMemory(this.database, scopeOf(caller, project, query), query, MOST_EXPORTED);
    await sendFile(
      reply,
      { name: 'memory.tmx', mediaType: 'application/x-tmx+xml' },
      (await import('#formats/interchange/index')).writeTmx(entries),
    );
  }

  @Route({
    method: 'GET',
    path: '/v1/projects/:project/proposals',
    summary: 'List the changes that recurring corrections suggest',
    role: 'submit',
    query: pairQuery,
    response: z.object({ proposals: z.array(proposalSchema) }),
  })
  async proposals(
    @Calling() caller: Caller,
    @Param('project') project: string,
    @Parsed('query') query: Pair,
  ): Promise<{ proposals: Proposal[] }> {
    return { proposals: await listProposals(this.database, scopeOf(caller, project, query)) };
  }

  @Route({
    method: 'POST',
    path: '/v1/projects/:project/proposals/:id',
    summary: 'Approve or reject a proposal',
    role: 'review',
    body: settleBody,
    response: proposalSchema,
  })
  settle(
    @Calling() caller: Caller,
    @Param() { project, id }: { project: string; id: string },
    @Parsed('body') { status }: Output<typeof settleBody>,
  ): Promise<Proposal> {
    const scope = scopeOf(caller, project);
    return this.database.transaction(async (tx) => {
      const proposal = await settleProposal(tx, scope, id, status);
      if (!proposal)
        throw new NotFoundException(`There is no proposal "${id}"; "dragoman memory proposals" lists them.`);
      if (status === 'approved' && proposal.term)
        await addTerms(tx, { ...scope, from: proposal.from, to: proposal.to }, [proposal.term]);
      await this.decisions.record(caller, 'settle-proposal', { project }, { proposal: id, status }, tx);
      return proposal;
    });
  }
}
