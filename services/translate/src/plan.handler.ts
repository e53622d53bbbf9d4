import { batchEvent, event, type Brief, type Dossier, type Job, type Subject, type Unit } from '#contracts';
import { checkTask } from '#planning';
import {
  addTerms,
  addToTally,
  Database,
  Documents,
  findApproved,
  findJob,
  insertCandidates,
  listMemory,
} from '#runtime';
import {
  loadAllDrafts,
  pairOf,
  recordBrief,
  EstimateGuard,
  saveDossier,
  type ApprovedUnit,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern } from '@nestjs/microservices';
import { Briefing } from './briefing/briefing.js';
import { draftProfile } from './briefing/draft-profile.js';
import { Researcher } from './briefing/researcher.js';
import { planLanguage, recalled } from './plan.js';
import { earlierVersions } from './reuse.js';

const MOST_PEOPLES_TEXTS = 200_000;

@Controller()
export class PlanHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly briefing: Briefing,
    private readonly researcher: Researcher,
    private readonly estimates: EstimateGuard,
  ) {}

  /** Freezes the brief, takes what can be reused, and asks for the rest in batches. */
  @EventPattern<Subject>('document.ready')
  async plan(@Ctx() step: Step): Promise<void> {
    const { job } = step;
    checkTask(job.source.name, job.document!, job.settings);
    if (job.settings.task === 'profile') return this.draftProfile(step);
    const { units } = await this.documents.of(job);
    const checksums = units.map(({ checksum }) => checksum);
    const approved = await Promise.all(
      job.settings.to.map((to) => findApproved(this.database, job, to, checksums)),
    );
    const known = approved.reduce((sum, each) => sum + new Set(each.map(({ checksum }) => checksum)).size, 0);
    const { usd } = job.document!.estimate;
    await this.estimates.check(step, usd && usd * (1 - known / (new Set(checksums).size * approved.length)));
    const dossier = await this.researcher.firstDossier(step);
    const briefs = await this.briefsFor(step, units, approved[0]!, dossier);
    const { brief } = briefs.find((each) => each.job.id === job.id)!;
    const keys = await Promise.all(briefs.map((each) => this.documents.save(each.job, 'brief', each.brief)));
    const plans = await Promise.all(
      job.settings.to.map(async (language, i) => ({
        language,
        ...planLanguage(job, units, await this.reused(job, units, brief, language, approved[i]!)),
      })),
    );

    await step.commit(async (tx) => {
      if (dossier) await saveDossier(tx, job, dossier);
      for (const [i, each] of briefs.entries()) await recordBrief(tx, each.job, keys[i]!);
      for (const { language, ready, batches } of plans) {
        await addTerms(
          tx,
          pairOf(job, language),
          brief.languages[language]!.terms.filter(({ discovered }) => discovered),
          job.id,
        );
        await insertCandidates(tx, { job, language }, ready);
        await addToTally(tx, { job, language }, { openBatches: batches.length });
      }
      return plans.flatMap(({ language, batches }) =>
        batches.map((batch) =>
          batchEvent(batch.units.length > 0 ? 'batch.requested' : 'batch.translated', {
            ...batch,
            language,
            round: 0,
            stage: 'draft',
          }),
        ),
      );
    });
  }

  private async briefsFor(
    step: Step,
    units: readonly Unit[],
    approved: readonly ApprovedUnit[],
    dossier: Dossier | undefined,
  ) {
    const { job } = step;
    const { replayOf, renewedAt, to } = job.settings;
    // The first job of its series has written it.
    if (job.brief) return [{ job, brief: await this.documents.briefOf(job) }];
    const earlierId = replayOf ?? (renewedAt ? undefined : earlierVersions(units, approved)[0]);
    const earlier = earlierId ? await findJob(this.database, job.tenant, earlierId) : undefined;
    const brief = earlier?.brief ? await this.documents.briefOf(earlier) : undefined;
    if (!brief || !to.every((language) => brief.languages[language]))
      return (await this.briefing.write(step, dossier)).briefs;
    return [{ job, brief: replayOf ? brief : await this.briefing.carryOver(step, brief) }];
  }

  private async reused(
    job: Job,
    units: readonly Unit[],
    brief: Brief,
    language: string,
    approved: readonly ApprovedUnit[],
  ) {
    const { replayOf, goal } = job.settings;
    if (replayOf) {
      const drafts = await loadAllDrafts(
        this.database,
        { job: { ...job, id: replayOf }, language },
        units.length,
      );
      return drafts.flatMap(({ candidates }) => candidates.filter(({ origin }) => origin === 'memory'));
    }
    const query = { origins: ['correction' as const, 'import' as const] };
    const memory =
      goal === 'translate'
        ? await listMemory(this.database, pairOf(job, language), query, MOST_PEOPLES_TEXTS)
        : [];
    return recalled(units, brief, language, approved, memory);
  }

  private async draftProfile(step: Step): Promise<void> {
    const { briefs, mined } = await this.briefing.write(step);
    const profile = await this.documents.save(
      step.job,
      'profile',
      draftProfile(step.job, briefs[0]!.brief, mined),
    );
    await step.commit(() => Promise.resolve([event('profile.drafted', [], { profile })]));
  }
}
