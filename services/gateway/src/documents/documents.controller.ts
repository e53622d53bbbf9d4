import {
  checkReportSchema,
  jobRequestSchema,
  parseInput,
  previewSchema,
  splitName,
  type CheckReport,
  type PreviewView,
} from '#contracts';
import { convert, formatByExtension } from '#formats';
import { checkTranslation, gatePolicyOf, outputFormat, preview } from '#planning';
import { Controller, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { pairQuery } from '../editorial/scope.js';
import { Calling, type Caller } from '../http/caller.js';
import { receiveFile, uploadIn, withForm } from '../http/form.js';
import { ANY_FILE, Parsed, Route } from '../http/route.js';
import { mediaTypeOf, sendFile } from '../http/send-file.js';
import { JOB_FORM, JobTerms } from '../jobs/job-terms.js';

const { encoding, project } = jobRequestSchema.shape;
const previewQuery = z.object({ units: z.coerce.number().int().min(0).default(5) });
const convertFields = z.object({
  format: z.string('is missing: name one, such as vtt').toLowerCase(),
  encoding,
});
const checkFields = pairQuery.extend({ project });

/** Work on an upload that needs no job and calls no model. */
@Controller()
export class DocumentsController {
  constructor(private readonly terms: JobTerms) {}

  @Route({
    method: 'POST',
    path: '/v1/preview',
    summary: 'What a file holds, and what a job on it would take',
    role: 'submit',
    query: previewQuery,
    form: JOB_FORM,
    response: previewSchema,
  })
  preview(
    @Calling() caller: Caller,
    @Parsed('query') query: { units: number },
    @Req() request: FastifyRequest,
  ): Promise<PreviewView> {
    return withForm(request, async (form) => {
      const upload = uploadIn(form);
      // With no language named, the estimate is for one, whichever it is.
      const { request: asked, profile } = await this.terms.asked(caller, form, 'es');
      const options = { profile, strict: 'to' in form.fields };
      const { units, ...found } = await upload.withFile((path) =>
        preview({ name: upload.name, path }, asked, caller.settings, options),
      );
      return { ...found, unitCount: units.length, units: units.slice(0, query.units) };
    });
  }

  @Route({
    method: 'POST',
    path: '/v1/convert',
    summary: 'Write a file in another format, untranslated',
    role: 'submit',
    form: { files: ['file'], fields: convertFields },
    response: ANY_FILE,
  })
  async convert(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { fields, file } = await receiveFile(request);
    const asked = parseInput(convertFields, fields);
    const format = formatByExtension(outputFormat(asked.format))!;
    const { bytes } = await convert({ ...file, encoding: asked.encoding }, format);
    const name = `${splitName(file.name).stem}.${format.extensions[0]}`;
    await sendFile(reply, { name, mediaType: await mediaTypeOf(name) }, bytes);
  }

  @Route({
    method: 'POST',
    path: '/v1/check',
    summary: "Run the gates on anybody's translation",
    role: 'submit',
    form: { files: ['source', 'target'], fields: checkFields },
    response: checkReportSchema,
  })
  check(@Calling() caller: Caller, @Req() request: FastifyRequest): Promise<CheckReport> {
    return withForm(request, async (form) => {
      const { project, ...languages } = parseInput(checkFields, form.fields);
      const file = (field: string) => uploadIn(form, field).read();
      return checkTranslation(await file('source'), await file('target'), {
        ...languages,
        policy: gatePolicyOf(project, caller.settings),
      });
    });
  }
}
