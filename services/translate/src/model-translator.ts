import { estimateTokens, type ReplyFault } from '#contracts';
import { batchLimits, flatText, LINE_TOKENS } from '#planning';
import { ProviderError } from '#providers';
import { Models, together } from '#runtime';
import { Injectable } from '@nestjs/common';
import { joinPieces, splitLongText } from './long-unit.js';
import { TRANSLATE_PROMPT, translatePrompt, type Passage } from './prompts/translate.js';
import { readReply } from './read-reply.js';
import { contextFrom, neighboursOf } from './context.js';
import type { Assignment, Rendering, Translator } from './translator.js';

/** Some scripts take this many times the source's tokens. */
const LONGEST_EXPANSION = 4;
/** When this many parts of a batch all fail, the fault is the model's and no unit's, and halving stops. */
const HOPELESS_PARTS = 8;

@Injectable()
export class ModelTranslator implements Translator {
  constructor(private readonly models: Models) {}

  /** A part that comes back refused, cut off or garbled is halved, until the unit at fault stands alone. */
  async translate(assignment: Assignment): Promise<Rendering[]> {
    const results = new Map<number, Rendering>();
    let parts = [assignment.units];
    let anyAnswered = false;
    while (parts.length > 0) {
      const answers = await together(parts.map((units) => this.translatePart({ ...assignment, units })));
      anyAnswered ||= answers.some(({ failed }) => !failed);
      const hopeless = !anyAnswered && parts.length >= HOPELESS_PARTS;
      parts = parts.flatMap((units, i) => {
        const { failed, renderings } = answers[i]!;
        units.forEach((unit, j) => results.set(unit, renderings[j]!));
        const half = Math.ceil(units.length / 2);
        return failed && units.length > 1 && !hopeless ? [units.slice(0, half), units.slice(half)] : [];
      });
    }
    return assignment.units.map((unit) => results.get(unit)!);
  }

  private async translatePart(assignment: Assignment) {
    const { document, units, model, to } = assignment;
    const lines = units.map((unit) => flatText(document.units[unit]!));
    const { before, after } = neighboursOf(document.units, units[0]!, units.at(-1)!);
    const most = batchLimits(model).tokens;
    if (lines.length > 1 || estimateTokens(lines[0]!) <= most)
      return this.ask(assignment, { before, lines, after });

    const pieces = splitLongText(lines[0]!, most);
    // The whole of an earlier try would not fit either.
    const turnedDown = assignment.turnedDown && { ...assignment.turnedDown, text: '' };
    const answers = await together(
      pieces.map((piece, i) =>
        this.ask(
          { ...assignment, turnedDown },
          {
            before: i > 0 ? [pieces[i - 1]!] : before,
            lines: [piece.trim()],
            after: pieces[i + 1] ? [pieces[i + 1]!] : after,
          },
        ),
      ),
    );
    const renderings = answers.map((answer) => answer.renderings[0]!);
    const text = joinPieces(
      pieces,
      renderings.map((rendering) => rendering.text),
      to,
    );
    const fault = renderings
      .map((rendering) => rendering.fault ?? (rendering.text ? undefined : 'missing'))
      .find(Boolean);
    return { failed: false, renderings: [{ ...renderings[0]!, text, fault }] };
  }

  private async ask(
    assignment: Assignment,
    { before, lines, after }: Passage,
  ): Promise<{ failed: boolean; renderings: Rendering[] }> {
    const { step, model, attempt, turnedDown } = assignment;
    const failure = (fault: ReplyFault, text: string, call?: string) => ({
      failed: true,
      renderings: lines.map(() => ({
        text: lines.length === 1 ? text : '',
        fault,
        prompt: TRANSLATE_PROMPT,
        call,
      })),
    });
    const passage = { before: contextFrom(before, 'before'), lines, after: contextFrom(after, 'after') };
    try {
      const answer = await this.models.ask(step, model, {
        stage: turnedDown ? 'repair' : 'translate',
        prompt: TRANSLATE_PROMPT,
        ...translatePrompt(assignment, passage),
        outputTokens: lines.reduce(
          (sum, line) => sum + estimateTokens(line) * LONGEST_EXPANSION + LINE_TOKENS,
          100,
        ),
        attempt,
      });
      const read = readReply(answer, lines);
      if (typeof read === 'string') return failure(read, answer.text.slice(0, 2000), answer.hash);
      return {
        failed: false,
        renderings: read.map((line) => ({
          ...line,
          prompt: TRANSLATE_PROMPT,
          call: answer.hash,
          system: answer.system,
        })),
      };
    } catch (error) {
      const fault = error instanceof ProviderError ? error.fault : undefined;
      if (fault === 'too-long' || (fault === 'timeout' && lines.length > 1)) return failure('cut-off', '');
      throw error;
    }
  }
}
