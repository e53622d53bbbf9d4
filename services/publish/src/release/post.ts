import { plainText, type Job } from '#contracts';
import { Database, Documents, findRelease, latestDossier } from '#runtime';
import { Injectable } from '@nestjs/common';
import { Artifacts, type StoredArtifact } from '../artifacts.js';
import { Workshop } from '../production/workshop.js';

const EXCERPT = { paragraphs: 2, shortest: 80, longest: 900 };

/** Sets the body that review has approved as a Jekyll post. */
@Injectable()
export class Posts {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly artifacts: Artifacts,
    private readonly workshop: Workshop,
  ) {}

  async compose(
    job: Job,
    language: string,
    body: string,
    links: Record<string, string | undefined>,
  ): Promise<StoredArtifact> {
    const { composePost } = await import('#quality/post/index');
    const { title = '', author = '', ...rest } = await this.workshop.workOf(job, language);
    const { units } = await this.workshop.manifest(job, language);
    const prose = units.flatMap(({ kind, text }) =>
      kind === 'paragraph' && text.length >= EXCERPT.shortest ? plainText(text) : [],
    );
    const { name, text } = composePost({
      work: { ...rest, title, author },
      dossier: (await latestDossier(this.database, job))!,
      body: (await this.documents.load<{ text: string }>(body)).text,
      excerpt: prose.slice(0, (prose[0]?.length ?? 0) > EXCERPT.longest ? 1 : EXCERPT.paragraphs),
      language,
      section: job.settings.section,
      date: (await findRelease(this.database, { job, language }))!.postDate,
      links,
    });
    return this.artifacts.put(job, {
      name: name.replace(/^_posts\//, ''),
      role: 'post',
      mediaType: 'text/markdown',
      bytes: Buffer.from(text),
    });
  }
}
