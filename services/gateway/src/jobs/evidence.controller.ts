import type { Manifest, Validation } from '#contracts';
import { gatePolicyOf, validateEdition } from '#planning';
import { ConflictException, Controller, Get, Param } from '@nestjs/common';
import { Calling, type Caller } from '../http/caller.js';
import { JobControl } from './job-control.js';
import { JobFiles } from './job-files.js';

@Controller('v1/jobs/:id')
export class EvidenceController {
  constructor(
    private readonly control: JobControl,
    private readonly files: JobFiles,
  ) {}

  @Get('validation')
  async validate(@Calling() caller: Caller, @Param('id') id: string): Promise<Validation> {
    const job = await this.control.find(caller, id);
    const editions = [];
    for (const language of job.settings.to) {
      const manifest = await this.files.read(job, language, { name: 'manifest.json' });
      if (!manifest)
        throw new ConflictException(`Job ${id} has not ended yet, so there is nothing to validate.`);
      const output = await this.files.read(job, language, { role: 'output' });
      const policy = gatePolicyOf(job.project, caller.settings) ?? job.settings.gates;
      editions.push(await validateEdition(JSON.parse(manifest.bytes.toString()) as Manifest, output, policy));
    }
    return { job: id, valid: editions.every(({ valid }) => valid), editions };
  }
}
