import { event, Hopeless, runEvent, type EventData, type Run, type Subject } from '#contracts';
import { Database, Documents, findRelease, latestDossier, Models, saveDossier, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { Researcher } from './briefing/researcher.js';
import { postPrompt } from './prompts/research.js';

@Controller()
export class ResearchHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly models: Models,
    private readonly researcher: Researcher,
  ) {}

  /** A person has asked for the research again. The translation stays, and all that rests on the dossier is made anew. */
  @EventPattern<Subject>('research.requested')
  async again(@Payload() run: Run, @Ctx() step: Step): Promise<void> {
    const earlier = await latestDossier(this.database, step.job);
    const dossier = await this.researcher.research(step, (earlier?.attempt ?? -1) + 1);
    await step.commit((tx) =>
      saveDossier(tx, step.job, dossier).then(() => [runEvent('edition.staged', run)]),
    );
  }

  @EventPattern<Subject>('post.requested')
  async writePost(
    @Payload() { faults, ...draft }: EventData<'post.requested'>,
    @Ctx() step: Step,
  ): Promise<void> {
    const { job } = step;
    const { language, attempt, run } = draft;
    const dossier = await latestDossier(this.database, job);
    const model = job.settings.models.director ?? job.settings.models.researcher;
    if (!dossier || !model)
      throw new Hopeless(
        'A post is written by a language model from a dossier, and this job lacks one of them.',
      );
    const { postRequirements } = await import('#quality/post/index');
    const work = { ...job.settings.work, ...(await findRelease(this.database, { job, language }))?.mended };
    const prompt = postPrompt(work, language, dossier, postRequirements(dossier, language), faults);
    const { text, ending, isNew } = await this.models.ask(step, model, { stage: 'post', ...prompt, attempt });
    const body = await this.documents.save(job, 'post', {
      text: ending === 'complete' ? text.replace(/^[^]*<\/think>/, '').trim() : '',
    });
    await step.commit(() =>
      Promise.resolve([
        event('post.written', [language, run, attempt], {
          ...draft,
          body,
          bought: draft.bought + Number(isNew),
        }),
      ]),
    );
  }
}
