import { batchEvent, blocks, collapseSpaces, plainText } from '#contracts';
import type { Batch, Candidate, ModelChoice, Subject, Verdict } from '#contracts';
import { clip, flatText } from '#planning';
import { isLanguageModel, systemName } from '#providers';
import {
  chosen,
  Database,
  Documents,
  insertCandidates,
  loadDrafts,
  Models,
  together,
  type Draft,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { ApertiumTranslator } from './apertium-translator.js';
import { finishText } from './finish.js';
import { ModelTranslator } from './model-translator.js';
import { storyPrompt } from './prompts/story.js';
import type { Assignment } from './translator.js';

const PRECEDING = { units: 4, tokensEach: 100 };

/** The translator itself first; then a stronger model where the adjudicator has asked for one, or the fallback. */
function repairer({ step }: Assignment, best: Candidate, { tries, findings }: Verdict): ModelChoice {
  const { translator, fallback, adjudicator } = step.job.settings.models;
  if (adjudicator && findings[best.id]!.some(({ code }) => code === 'adjudicated')) return adjudicator;
  return fallback && (best.fault === 'refused' || tries > 1) ? fallback : translator;
}

@Controller()
export class BatchHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly models: Models,
    private readonly modelTranslator: ModelTranslator,
    private readonly apertium: ApertiumTranslator,
  ) {}

  @EventPattern<Subject>('batch.requested')
  async translate(@Payload() batch: Batch, @Ctx() step: Step): Promise<void> {
    const { models, sequential } = step.job.settings;
    const assignment = {
      ...(await this.assignmentFor(batch, step)),
      preceding: sequential ? await this.preceding(batch, step) : undefined,
    };
    const writing = together(
      [models.translator, ...models.candidates].map((model, rival) =>
        this.write({ ...assignment, model }, 'translation', rival),
      ),
    );
    const telling = sequential ? this.continueStory(assignment) : Promise.resolve(undefined);
    await together([writing, telling]);
    const candidates = await writing;
    candidates[0]!.at(-1)!.story = await telling;
    await this.hand(batch, step, candidates.flat());
  }

  /** Each unit goes alone, so that it cannot be shifted or merged again. */
  @EventPattern<Subject>('repair.requested')
  async repair(@Payload() batch: Batch, @Ctx() step: Step): Promise<void> {
    const assignment = await this.assignmentFor(batch, step);
    const drafts = await loadDrafts(this.database, { job: step.job, language: batch.language }, batch);
    const repairs = batch.units.map((unit) => this.repairOf(assignment, drafts[unit - batch.first]!));
    // Apertium takes no notice of a finding, and is slow to start.
    const offline = repairs.filter(({ model }) => !isLanguageModel(model));
    const calls = [
      ...repairs.filter(({ model }) => isLanguageModel(model)),
      ...(offline[0] ? [{ ...offline[0], units: offline.flatMap(({ units }) => units) }] : []),
    ];
    await this.hand(batch, step, (await together(calls.map((call) => this.write(call, 'repair')))).flat());
  }

  private repairOf(assignment: Assignment, draft: Draft): Assignment {
    const best = chosen(draft)!;
    const findings = draft.verdict!.findings[best.id]!.filter(blocks);
    // A text that is broken, or belongs to a neighbour, would only mislead.
    const useful = findings.every(({ severity, code }) => severity !== 'hard' && code !== 'misaligned');
    const text = useful ? flatText({ ...assignment.document.units[draft.unit]!, text: best.text }) : '';
    return {
      ...assignment,
      model: repairer(assignment, best, draft.verdict!),
      units: [draft.unit],
      turnedDown: { text, findings },
    };
  }

  private async assignmentFor({ language, units, round }: Batch, step: Step): Promise<Assignment> {
    const [document, brief] = await Promise.all([
      this.documents.of(step.job),
      this.documents.briefOf(step.job),
    ]);
    return {
      step,
      model: step.job.settings.models.translator,
      document,
      brief,
      to: language,
      units,
      attempt: round,
    };
  }

  /** First drafts only, since whether a repair has come by now is a matter of timing. */
  private async preceding({ language, first }: Batch, { job }: Step): Promise<Assignment['preceding']> {
    const count = Math.min(first, PRECEDING.units);
    const drafts = await loadDrafts(this.database, { job, language }, { first: first - count, count });
    const earlier = drafts.flatMap(({ candidates }) => candidates[0] ?? []);
    const translations = earlier.flatMap(({ text, fault }) =>
      fault ? [] : clip(collapseSpaces(plainText(text)), PRECEDING.tokensEach),
    );
    return { story: earlier.at(-1)?.story, translations };
  }

  private async continueStory({ step, document, units, preceding }: Assignment): Promise<string | undefined> {
    const { director } = step.job.settings.models;
    const prompt = storyPrompt(
      preceding?.story,
      units.map((unit) => plainText(document.units[unit]!.text)),
    );
    const answer =
      director &&
      (await this.models.askFor(
        step,
        director,
        { stage: 'story', ...prompt },
        (reply) => reply || undefined,
      ));
    return answer?.value ?? preceding?.story;
  }

  private async write(assignment: Assignment, origin: Candidate['origin'], rival = 0): Promise<Candidate[]> {
    const { document, to, model, attempt: round } = assignment;
    const renderings = await (isLanguageModel(model) ? this.modelTranslator : this.apertium).translate(
      assignment,
    );
    return renderings.map((rendering, i) => {
      const unit = assignment.units[i]!;
      const text = rendering.fault
        ? rendering.text
        : finishText(rendering.text, document.units[unit]!, document.language, to);
      return {
        ...rendering,
        text,
        unit,
        id: rival ? `${round}.${rival}` : String(round),
        round,
        origin,
        system: rendering.system ?? systemName(model),
      };
    });
  }

  private hand(batch: Batch, step: Step, candidates: Candidate[]): Promise<void> {
    return step.commit(async (tx) => {
      await insertCandidates(tx, { job: step.job, language: batch.language }, candidates);
      return [batchEvent('batch.translated', batch)];
    });
  }
}
