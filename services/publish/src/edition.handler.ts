import { escapeText, Hopeless, runEvent, type EventData, type Manifest, type Subject } from '#contracts';
import { applyPolicy } from '#quality';
import {
  Database,
  endTarget,
  findTarget,
  fromUnitJson,
  latestDossier,
  moveRelease,
  startProducing,
  ObjectStore,
  sha256,
  spendingOf,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { Artifacts } from './artifacts.js';
import { writeEdition } from './edition.js';
import { reportFiles } from './report/files.js';
import { SubtitledVideo } from './subtitled-video.js';
import { transcriptFiles } from './transcript.js';

@Controller()
export class EditionHandler {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly artifacts: Artifacts,
    private readonly video: SubtitledVideo,
  ) {}

  /** Both are written and reported in the same way. Only a complete manifest and a proved file make an output. */
  @EventPattern<Subject[]>(['document.approved', 'review.needed'])
  async publish(@Payload() sealed: EventData<'document.approved'>, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const target = { job, language: sealed.language };
    // All is read now, before the project's memory takes the database for its long transaction.
    const [manifestBytes, found, spending, dossier] = await Promise.all([
      this.store.get(sealed.manifest),
      findTarget(this.database, target),
      spendingOf(this.database, job),
      latestDossier(this.database, job),
    ]);
    if (sha256(manifestBytes) !== found?.seal) {
      throw new Hopeless('The manifest is not the one that review sealed, so nothing was published.');
    }
    const manifest = fromUnitJson<Manifest>(manifestBytes);
    const base = { ...job.document!.base, bytes: await this.store.get(job.document!.base.key) };
    const { bytes, name, mediaType, ...proof } = await writeEdition(base, manifest, job.settings);
    const findings = applyPolicy(proof.findings, job.settings.gates);
    const published =
      manifest.complete && !manifest.held && findings.every(({ severity }) => severity === 'warning');
    const exported = published ? proof.exported : 0;

    const edition = await this.artifacts.put(job, {
      ...(published ? { name, role: 'output' } : { name: `quarantined-${name}`, role: 'quarantine' }),
      mediaType,
      bytes,
    });
    const seconds = (Date.now() - Date.parse(job.createdAt)) / 1000;
    const reports = reportFiles({ job, manifest, published, exported, findings, edition, spending, seconds });
    const heard = new Map(
      manifest.units.flatMap(({ heard }, unit) => (heard ? [[unit, escapeText(heard)] as const] : [])),
    );
    const settled =
      job.document!.transcribed && heard.size > 0 ? await transcriptFiles(job, base, heard) : [];
    const transcripts = await Promise.all(settled.map((file) => this.artifacts.put(job, file)));
    const files = [
      edition,
      ...(published && job.settings.embed
        ? [await this.video.make(step, manifest.to, { name, bytes, encoding: 'utf-8' })]
        : []),
      {
        name: 'manifest.json',
        role: 'report',
        mediaType: 'application/json',
        key: sealed.manifest,
        size: manifestBytes.length,
        sha256: sealed.sha256,
      } as const,
      ...(await Promise.all(reports.map((file) => this.artifacts.put(job, file)))),
    ];
    const goesOn = !job.settings.replayOf && (job.settings.production ?? dossier);
    await step.commit(async (tx) => {
      // A withheld edition leaves an earlier good output where it is.
      await this.artifacts.list(
        tx,
        target,
        ['report', 'quarantine', ...files.map(({ role }) => role)],
        files,
      );
      if (transcripts.length > 0)
        await this.artifacts.list(tx, { job, language: manifest.from }, ['transcript', 'words'], transcripts);
      // Whatever this edition turns out to be, it is not the one that may have been staged.
      await moveRelease.change(tx, target);
      if (published && goesOn)
        return startProducing(tx, target, exported).then(() => [
          runEvent('edition.staged', { ...sealed, run: sha256(step.id).slice(0, 12) }),
        ]);
      await endTarget(tx, target, published ? 'published' : 'withheld', exported);
      return [];
    });
  }
}
