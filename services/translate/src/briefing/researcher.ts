import { BadInput, Hopeless, plainText } from '#contracts';
import { clip } from '#planning';
import { Documents, Models, type NumberedDossier, type Step } from '#runtime';
import { Injectable } from '@nestjs/common';
import { researchPrompt } from '../prompts/research.js';

/** A dossier comes from a search that cites its sources, or from the user. If neither gives one, the job stops. */
@Injectable()
export class Researcher {
  constructor(
    private readonly models: Models,
    private readonly documents: Documents,
  ) {}

  /** Undefined for a job that wants none. */
  async firstDossier(step: Step): Promise<NumberedDossier | undefined> {
    const { dossier: text } = await this.documents.editorialOf(step.job);
    if (text === undefined)
      return step.job.settings.production?.research ? this.research(step, 0) : undefined;
    const citations = (await import('#quality/post/index')).citationsIn(text);
    return { text, citations, origin: { by: 'user' }, attempt: -1 };
  }

  async research(step: Step, firstAttempt: number): Promise<NumberedDossier> {
    const { settings, source, document } = step.job;
    const model = settings.models.researcher;
    if (!model)
      throw new BadInput(
        'Research needs a model that searches the web; name one, as in --models researcher=openrouter.',
      );
    const { units, title = source.name, author } = await this.documents.of(step.job);
    const opening = clip(
      units
        .slice(0, 20)
        .map(({ text }) => plainText(text))
        .join(' '),
      300,
    );
    const prompt = researchPrompt({ title, author, ...settings.work }, document!.language, opening);
    for (let attempt = firstAttempt; ; attempt++) {
      const {
        text,
        citations = [],
        ending,
        isNew,
        system,
        hash,
      } = await this.models.ask(step, model, { stage: 'research', ...prompt, attempt, search: true });
      if (ending === 'complete' && text.trim() && citations.length > 0)
        return { text, citations, origin: { by: 'model', system, call: hash }, attempt };
      // An earlier run's empty answer is no answer to this one.
      if (!isNew) continue;
      const what = ending === 'complete' ? 'cited no source' : `gave no whole dossier (${ending})`;
      throw new Hopeless(
        `The research by ${system} ${what}, and nothing stands in for it; resume to try again, name a model that searches with --models researcher=openrouter, or give your own with --dossier.`,
      );
    }
  }
}
