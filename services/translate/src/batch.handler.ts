import { batchEvent, blocks, type Batch, type Candidate, type Subject } from '#contracts';
import { isLanguageModel, systemName } from '#providers';
import { mendTypography } from '#quality';
import { layOutCue } from '#quality/subtitles/index';
import { chosen, Database, Documents, insertCandidates, loadDrafts, together, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { ApertiumTranslator } from './apertium-translator.js';
import { ModelTranslator } from './model-translator.js';
import { sourceText } from './source-text.js';
import type { Assignment } from './translator.js';

@Controller()
export class BatchHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly modelTranslator: ModelTranslator,
    private readonly apertium: ApertiumTranslator,
  ) {}

  @EventPattern<Subject>('batch.requested')
  async translate(@Payload() batch: Batch, @Ctx() step: Step): Promise<void> {
    const assignment = await this.assignmentFor(batch, step);
    await this.hand(batch, step, await this.write(assignment, 'translation'));
  }

  /** Each unit goes alone, so that it cannot be shifted or merged again. */
  @EventPattern<Subject>('repair.requested')
  async repair(@Payload() batch: Batch, @Ctx() step: Step): Promise<void> {
    const assignment = await this.assignmentFor(batch, step);
    if (!isLanguageModel(assignment.model))
      return this.hand(batch, step, await this.write(assignment, 'repair'));
    const drafts = await loadDrafts(this.database, { job: step.job, language: batch.language }, batch);
    const repairs = batch.units.map((unit) => {
      const draft = drafts[unit - batch.first]!;
      const best = chosen(draft)!;
      const findings = draft.verdict!.findings[best.id]!.filter(blocks);
      // A text that is broken, or belongs to a neighbour, would only mislead.
      const useful = findings.every(({ severity, code }) => severity !== 'hard' && code !== 'misaligned');
      const { fallback } = step.job.settings.models;
      const model =
        fallback && (best.fault === 'refused' || draft.verdict!.tries > 1) ? fallback : assignment.model;
      const turnedDown = {
        text: useful ? sourceText({ ...assignment.document.units[unit]!, text: best.text }) : '',
        findings,
      };
      return this.write({ ...assignment, model, units: [unit], turnedDown }, 'repair');
    });
    await this.hand(batch, step, (await together(repairs)).flat());
  }

  private async assignmentFor({ language, units, round }: Batch, step: Step): Promise<Assignment> {
    const document = await this.documents.of(step.job);
    return {
      step,
      model: step.job.settings.models.translator,
      document,
      to: language,
      units,
      attempt: round,
    };
  }

  private async write(assignment: Assignment, origin: Candidate['origin']): Promise<Candidate[]> {
    const { document, to, model, attempt: round } = assignment;
    const renderings = await (isLanguageModel(model) ? this.modelTranslator : this.apertium).translate(
      assignment,
    );
    return renderings.map((rendering, i) => {
      const unit = assignment.units[i]!;
      const { kind, text: source } = document.units[unit]!;
      const mended = rendering.fault
        ? rendering.text
        : mendTypography(rendering.text, { source, from: document.language, to, kind });
      const text = kind === 'cue' && !rendering.fault ? layOutCue(mended, to) : mended;
      return { ...rendering, text, unit, id: String(round), round, origin, system: systemName(model) };
    });
  }

  private hand(batch: Batch, step: Step, candidates: Candidate[]): Promise<void> {
    return step.commit(async (tx) => {
      await insertCandidates(tx, { job: step.job, language: batch.language }, candidates);
      return [batchEvent('batch.translated', batch)];
    });
  }
}
