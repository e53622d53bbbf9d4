import {
  batchEvent,
  editId,
  estimateTokens,
  event,
  type Batch,
  type Candidate,
  type EventData,
  type Subject,
} from '#contracts';
import { fitCues, flatText, glossaryLines, guidanceOf, sceneLines } from '#planning';
import { systemName } from '#providers';
import {
  chosen,
  Database,
  Documents,
  insertCandidates,
  loadAllDrafts,
  loadDrafts,
  loadEdits,
  Models,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { finishPersonsText, finishText } from './finish.js';
import { condense, polish } from './prompts/rewrite.js';

/** New texts for units that already have an approved one. Each is a candidate like any other. */
@Controller()
export class RewriteHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly models: Models,
  ) {}

  @EventPattern<Subject>('rewrite.requested')
  async rewrite(@Payload() batch: Batch, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const { language: to, first, round } = batch;
    const [{ units, language: from }, brief] = await Promise.all([
      this.documents.of(job),
      this.documents.briefOf(job),
    ]);
    const texts = (await loadDrafts(this.database, { job, language: to }, batch)).map(
      (draft) => chosen(draft)!.text,
    );
    const origin = batch.stage === 'condense' ? 'condense' : 'polish';
    const role = { condense, polish }[origin];
    const limits = origin === 'condense' ? fitCues(units, first, texts, from, to).condense : undefined;
    // Condensing shows the cue on each side too, as context.
    const near = (unit: number) => batch.units.some((asked) => Math.abs(asked - unit) <= (limits ? 1 : 0));
    const lines = texts.flatMap((text, i) => {
      const unit = units[first + i]!;
      const most = batch.units.includes(first + i) ? limits?.get(first + i) : undefined;
      return near(first + i)
        ? { unit: first + i, source: flatText(unit), text: flatText({ ...unit, text }), most }
        : [];
    });

    const model = job.settings.models.polisher!;
    const notes = [
      ...sceneLines(brief, first, first + batch.count - 1),
      ...glossaryLines(
        brief.languages[to]!,
        lines.map(({ source }) => source),
      ),
    ];
    const question = {
      stage: origin,
      system: role.system(from, to) + guidanceOf(brief.languages[to]!, model),
      user: [...notes, role.user(lines)].join('\n'),
      prompt: role.name,
      outputTokens: lines.reduce((sum, { text }) => sum + estimateTokens(text) * 3 + 10, 200),
    };
    const answer = await this.models.askFor(step, model, question, (reply) => role.read(reply, lines));
    const candidates = (answer?.value ?? []).flatMap(({ index, text, change, note }): Candidate[] => {
      const { unit } = lines[index]!;
      const finished = finishText(text, units[unit]!, from, to);
      const made = { system: systemName(model), prompt: role.name, call: answer!.call };
      return finished === texts[unit - first] && !note
        ? []
        : [{ unit, id: String(round), round, origin, text: finished, change, note, ...made }];
    });
    await step.commit(async (tx) => {
      await insertCandidates(tx, { job, language: to }, candidates);
      return [batchEvent('batch.translated', batch)];
    });
  }

  @EventPattern<Subject>('edits.made')
  async takeEdits(@Payload() { language, by }: EventData<'edits.made'>, @Ctx() step: Step): Promise<void> {
    const target = { job: step.job, language };
    const { units } = await this.documents.of(step.job);
    const drafts = await loadAllDrafts(this.database, target, units.length);
    const candidates = (await loadEdits(this.database, target)).map(
      ({ unit, revision, text, by, heard }): Candidate => {
        const round = drafts[unit]!.candidates.at(-1)!.round + 1;
        return {
          unit,
          id: editId(revision),
          round,
          origin: 'person',
          text: finishPersonsText(text, units[unit]!, language),
          by,
          heard,
        };
      },
    );
    await step.commit(async (tx) => {
      await insertCandidates(tx, target, candidates);
      return [event('decision.made', [step.id], { language, action: 'publish', by })];
    });
  }
}
