import {
  BadInput,
  baseLanguage,
  blocks,
  languageSchema,
  outputName,
  parseInput,
  type ImportResult,
  type JobView,
} from '#contracts';
import { Documents } from '#runtime';
import { Body, Controller, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { sendFile } from '../http/send-file.js';
import { receiveFile } from '../http/upload.js';
import { JobControl } from '../jobs/job-control.js';
import { JobFiles, languageOf } from '../jobs/job-files.js';
import { JobViews } from '../jobs/job-views.js';
import { Editing } from './editing.js';

const oneLanguage = z.object({ to: languageSchema.optional() });
const exportQuery = oneLanguage.extend({ format: z.enum(['xliff', 'xlf', 'tmx']).default('xliff') });

/** A job's text on its way to a human translator's tools, and back. */
@Controller('v1/jobs/:id')
export class ExchangeController {
  constructor(
    private readonly documents: Documents,
    private readonly control: JobControl,
    private readonly files: JobFiles,
    private readonly editing: Editing,
    private readonly views: JobViews,
  ) {}

  @Get('export')
  async export(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Query() query: unknown,
    @Res() reply: FastifyReply,
  ) {
    const job = await this.control.find(caller, id);
    const { format, to: wanted } = parseInput(exportQuery, query);
    const { from, to, units, source } = await this.files.manifest(job, languageOf(job, wanted));
    const { writeTmx, writeXliff } = await import('#formats/interchange/index');
    if (format === 'tmx') {
      const pairs = units.flatMap(({ source, text, verdict }) =>
        verdict === 'rejected' ? [] : { from, to, source, target: text },
      );
      return sendFile(
        reply,
        { name: outputName(source.name, to, 'tmx'), mediaType: 'application/x-tmx+xml' },
        writeTmx(pairs),
      );
    }
    const document = await this.documents.of(job);
    const entries = units.map(({ unit, source, text, verdict, findings, note }, i) => ({
      id: unit,
      source,
      target: verdict === 'rejected' ? undefined : text,
      approved: verdict === 'approved',
      notes: [...findings.filter(blocks).map(({ message }) => message), ...(note ? [note] : [])],
      shown: document.units[i]!.shown,
    }));
    const bytes = writeXliff({ name: source.name, from, to, units: entries });
    await sendFile(
      reply,
      { name: outputName(source.name, to, 'xlf'), mediaType: 'application/xliff+xml' },
      bytes,
    );
  }

  /** Saves an edited XLIFF as a person's edits. `publish` then makes the edition. */
  @Post('import')
  @HttpCode(200)
  async import(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Req() request: FastifyRequest,
  ): Promise<ImportResult> {
    const job = await this.control.find(caller, id);
    const { fields, file } = await receiveFile(request);
    const xliff = (await import('#formats/interchange/index')).readXliff(file);
    const fits = (language: string) => !xliff.to || baseLanguage(language) === baseLanguage(xliff.to);
    const [fitting, another] = job.settings.to.filter(fits);
    const language = languageOf(job, parseInput(oneLanguage, fields).to ?? (another ? xliff.to : fitting));
    if (!fits(language))
      throw new BadInput(
        `${file.name} is in ${xliff.to}, and this edition is in ${language}; check that it is the right file.`,
      );
    return this.editing.importXliff(caller, job, language, xliff);
  }

  /** Of one language, or of all. */
  @Post('publish')
  @HttpCode(200)
  async publish(@Calling() caller: Caller, @Param('id') id: string, @Body() body: unknown): Promise<JobView> {
    const job = await this.control.find(caller, id);
    const { to } = parseInput(oneLanguage, body ?? {});
    await this.editing.publish(caller, job, to ? [languageOf(job, to)] : job.settings.to);
    return this.views.one(caller.tenant, id);
  }
}
