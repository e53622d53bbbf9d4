import { BadInput, event, type Dossier, type EventData, type Subject } from '#contracts';
import { changeJob, Database, Documents, latestDossier, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';

const DRAFTS_AT_A_TIME = 3;

async function faultsOf(text: string, dossier: Dossier, language: string): Promise<string> {
  const { checkPost } = await import('#quality/post/index');
  try {
    return checkPost(text, dossier, language)
      .map(({ message }) => message)
      .join(' ');
  } catch (error) {
    if (error instanceof BadInput) return error.message;
    throw error;
  }
}

@Controller()
export class PostHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
  ) {}

  /** A post that does not rest on its dossier is never passed. The job fails with its next draft waiting, for a resume. */
  @EventPattern<Subject>('post.written')
  async check(
    @Payload() { language, run, attempt, bought, body }: EventData<'post.written'>,
    @Ctx() step: Step,
  ): Promise<void> {
    const { text } = await this.documents.load<{ text: string }>(body);
    const faults = await faultsOf(text, (await latestDossier(this.database, step.job))!, language);
    await step.commit(async (tx) => {
      if (!faults) return [event('post.approved', [language, run], { language, run, body })];
      const givesUp = bought >= DRAFTS_AT_A_TIME;
      if (givesUp) {
        await changeJob(tx, step.job, ['fail'], {
          cause: 'fault',
          message: `No draft of the post passed its gate. ${faults} Resume to have it written again.`,
        });
      }
      return [
        event('post.requested', [language, run, attempt + 1], {
          language,
          run,
          attempt: attempt + 1,
          bought: givesUp ? 0 : bought,
          faults: faults.slice(0, 1500),
        }),
      ];
    });
  }
}
