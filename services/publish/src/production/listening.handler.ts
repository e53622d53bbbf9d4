import { plainText, type Dossier, type Job, type Run, type Subject } from '#contracts';
import { readSource, type Source } from '#formats';
import {
  Database,
  Documents,
  latestDossier,
  ObjectStore,
  openRelease,
  startProducing,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { Artifacts, type NewFile } from '../artifacts.js';
import { goOn, productName, spokenLanguage, Workshop } from './workshop.js';

function dossierText({ text, citations, origin }: Dossier): string {
  const whose =
    origin.by === 'user'
      ? "This dossier is the user's own."
      : `Researched by ${origin.system}, in call ${origin.call}.`;
  return `${whose}\n\n${text.trim()}\n\n## Sources\n\n${citations.map(({ url }) => `- <${url}>\n`).join('')}`;
}

@Controller()
export class ListeningHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly store: ObjectStore,
    private readonly artifacts: Artifacts,
    private readonly workshop: Workshop,
  ) {}

  /** Comes only from a proved edition, or from a source that needs no translation. */
  @EventPattern<Subject>('edition.staged')
  async prepare(@Payload() run: Run, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const target = { job, language: run.language };
    const dossier = await latestDossier(this.database, job);
    const made: NewFile[] = job.settings.production?.listen
      ? await this.listeningFiles(job, run.language)
      : [];
    if (dossier)
      made.push({
        name: productName(job, run.language, 'dossier.md'),
        role: 'research',
        mediaType: 'text/markdown',
        bytes: Buffer.from(dossierText(dossier)),
      });
    const files = await Promise.all(made.map((file) => this.artifacts.put(job, file)));
    await step.commit(async (tx) => {
      await startProducing(tx, target, job.settings.task === 'narrate' ? job.document!.units : undefined);
      await openRelease(tx, target);
      await this.artifacts.list(tx, target, ['listening', 'research'], files);
      return goOn(tx, step, 'edition.staged', run);
    });
  }

  private async listeningFiles(job: Job, language: string): Promise<NewFile[]> {
    const { companionEpub, listeningText, printScript } = await import('#formats/listening/index');
    const base = { ...job.document!.base, bytes: await this.store.get(job.document!.base.key) };
    const translated = job.settings.task === 'translate';
    const [spoken, edition] = translated ? await this.translatedFiles(job, language, base) : [base, base];
    const sources = translated
      ? (await this.documents.of(job)).units.map(({ text, shown }) => plainText(text, shown))
      : undefined;
    const { title, author } = await this.workshop.workOf(job, language);
    const { script, report } = await listeningText(spoken, {
      sources,
      language: spokenLanguage(job, language),
      title,
      author,
    });
    const file = (extension: string, mediaType: string, content: string | Uint8Array): NewFile => ({
      name: productName(job, language, extension),
      role: 'listening',
      mediaType,
      bytes: typeof content === 'string' ? Buffer.from(content) : content,
    });
    return [
      file('listening.txt', 'text/plain', printScript(script)),
      file('script.json', 'application/json', JSON.stringify(script, null, 2)),
      file('listening-report.json', 'application/json', JSON.stringify(report, null, 2)),
      file('listening.epub', 'application/epub+zip', await companionEpub(edition, script)),
    ];
  }

  /** The translation alone in the source's format, which is what is spoken, and the edition as it was published. */
  private async translatedFiles(job: Job, language: string, base: Source): Promise<[Source, Source]> {
    const output = await this.workshop.file(job, language, 'output');
    const edition = { name: output.name, bytes: await this.store.get(output.key), encoding: 'utf-8' };
    if (!job.settings.bilingual && !job.settings.format) return [edition, edition];
    const { units } = await this.workshop.manifest(job, language);
    const bytes = await (
      await readSource(base)
    ).write(
      units.map(({ text }) => text),
      { language },
    );
    return [{ name: base.name, bytes, encoding: 'utf-8' }, edition];
  }
}
