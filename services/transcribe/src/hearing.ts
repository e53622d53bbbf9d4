import { BadInput, baseLanguage, Hopeless, messageOf, type Transcript, type Word } from '#contracts';
import { ProviderError } from '#providers';
import type { SpeechEngine } from '#providers/speech/index';
import { detectLanguage } from '#quality';
import { joinWords } from '#quality/transcript/index';

export interface Hearing {
  engine: SpeechEngine;
  transcript: Transcript;
}

/** Keeps what the engines heard, and says which failed. It throws if none is left, or if the fault is not an engine's. */
export function usableHearings(
  engines: readonly SpeechEngine[],
  results: readonly PromiseSettledResult<Transcript>[],
) {
  const hearings: Hearing[] = [];
  const failures: { engine: SpeechEngine; error: Error }[] = [];
  results.forEach((result, i) => {
    if (result.status === 'fulfilled')
      return hearings.push({ engine: engines[i]!, transcript: result.value });
    const error: unknown = result.reason;
    if (!(error instanceof ProviderError || error instanceof BadInput)) throw error;
    failures.push({ engine: engines[i]!, error });
  });
  if (hearings.length === 0) {
    const Failure = failures.every(({ error }) => error instanceof BadInput) ? BadInput : Hopeless;
    throw new Failure(
      `No speech engine gave a transcript. ${failures.map(({ error }) => messageOf(error)).join(' ')}`,
    );
  }
  const notices = [
    ...failures.map(
      ({ engine, error }) => `Degraded: the transcript is without ${engine.id}. ${messageOf(error)}`,
    ),
    ...hearings.flatMap(({ engine }) => engine.caveat ?? []),
  ];
  return { hearings, notices, degraded: failures.length > 0 };
}

/** The language that most of the trust is behind, or else that of the best engine's words. */
export async function languageHeard(hearings: readonly Hearing[]): Promise<string | undefined> {
  const votes = new Map<string, number>();
  for (const {
    engine,
    transcript: { language, words },
  } of hearings) {
    if (language && words.length > 0)
      votes.set(baseLanguage(language), (votes.get(baseLanguage(language)) ?? 0) + engine.trust);
  }
  const [best] = hearings.toSorted((a, b) => b.engine.trust - a.engine.trust);
  return (
    [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? detectLanguage([joinWords(best!.transcript.words)])
  );
}

/** With fewer engines there is no majority to measure one against. */
const FEWEST_FOR_A_RECORD = 3;

/** How many of the merged transcript's words each engine heard too. */
export function agreementOf(hearings: readonly Hearing[], cues: readonly { words: readonly Word[] }[]) {
  const bare = ({ text }: Word) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const merged = cues.flatMap(({ words }) => words.map(bare));
  return (hearings.length < FEWEST_FOR_A_RECORD ? [] : hearings).map(({ engine, transcript }) => {
    const left = new Map<string, number>();
    for (const word of transcript.words.map(bare)) left.set(word, (left.get(word) ?? 0) + 1);
    const shared = merged.filter((word) => left.set(word, (left.get(word) ?? 0) - 1).get(word)! >= 0);
    return {
      system: engine.id,
      good: shared.length,
      total: Math.max(merged.length, transcript.words.length),
    };
  });
}
