import {
  BadInput,
  baseLanguage,
  blocks,
  importResultSchema,
  outputName,
  parseInput,
  revisionIn,
  type ImportResult,
} from '#contracts';
import { Documents } from '#runtime';
import { Controller, Param, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { receiveFile } from '../http/form.js';
import { ANY_FILE, Parsed, Route, type Output } from '../http/route.js';
import { sendFile } from '../http/send-file.js';
import { JobControl } from '../jobs/job-control.js';
import { JobFiles, languageOf, oneLanguage } from '../jobs/job-files.js';
import { Editing } from './editing.js';

const exportQuery = oneLanguage.extend({ format: z.enum(['xliff', 'xlf', 'tmx']).default('xliff') });

/** A job's text on its way to a human translator's tools, and back. */
@Controller()
export class ExchangeController {
  constructor(
    private readonly documents: Documents,
    private readonly control: JobControl,
    private readonly files: JobFiles,
    private readonly editing: Editing,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/export',
    summary: 'Download a job as XLIFF 2.0 or TMX',
    role: 'submit',
    query: exportQuery,
    response: ANY_FILE,
  })
  async export(
    @Calling() caller: Caller,
    @Param('id') id: string,
    @Parsed('query') { format, to: wanted }: Output<typeof exportQuery>,
    @Res() reply: FastifyReply,
  ) {
    const job = await this.control.find(caller, id);
    const { from, to, units, source } = await this.files.manifest(job, languageOf(job, wanted));
    const { writeTmx, writeXliff } = await import('#formats/interchange/index');
    if (format === 'tmx') {
      const pairs = units.flatMap(({ source, text, verdict }) =>
        verdict === 'rejected' ? [] : { from, to, source, target: text },
      );
      return sendFile(
        reply,
        {
          name: outputName(source.name, to, 'tmx', job.settings.section),
          mediaType: 'application/x-tmx+xml',
        },
        writeTmx(pairs),
      );
    }
    const document = await this.documents.of(job);
    const entries = units.map(({ id: candidate, unit, source, text, verdict, findings, note }, i) => ({
      id: unit,
      revision: revisionIn(candidate),
      source,
      target: verdict === 'rejected' ? undefined : text,
      approved: verdict === 'approved',
      notes: [...findings.filter(blocks).map(({ message }) => message), ...(note ? [note] : [])],
      shown: document.units[i]!.shown,
    }));
    const bytes = writeXliff({ name: source.name, from, to, units: entries });
    await sendFile(
      reply,
      { name: outputName(source.name, to, 'xlf', job.settings.section), mediaType: 'application/xliff+xml' },
      bytes,
    );
  }

  @Route({
    method: 'POST',
    path: '/v1/jobs/:id/import',
    summary: "Save an edited XLIFF as a person's edits, ready to publish",
    role: 'review',
    form: { files: ['file'], fields: oneLanguage },
    response: importResultSchema,
  })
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
}
