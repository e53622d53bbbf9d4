import { messageOf, type Settings } from '#contracts';
import { withScratchFolder } from '#providers/files';

const LONGEST_MS = 300_000;

/** The smallest real call to one service, with what must hold of its reply. */
export interface Contract {
  name: string;
  /** What is missing for it to run, if anything is. */
  lacks(settings: Settings): string | undefined;
  run(context: { settings: Settings; folder: string; signal: AbortSignal }): Promise<void>;
}

export function unlessAnyIsSet(settings: Settings, ...names: (string | undefined)[]) {
  return names.some((name) => name && settings[name]) ? undefined : names.filter(Boolean).join(' or ');
}

/** Prints a line for each contract and a last one with the counts. Returns whether none failed. */
export async function runContracts(contracts: Contract[], settings: Settings, print: (line: string) => void) {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  const report = (outcome: keyof typeof counts, text: string) => {
    counts[outcome]++;
    print(`${outcome.padEnd(8)}${text}`);
  };
  for (const { name, lacks, run } of contracts) {
    const missing = lacks(settings);
    if (missing) report('skipped', `${name}: needs ${missing}`);
    else
      await withScratchFolder((folder) =>
        run({ settings, folder, signal: AbortSignal.timeout(LONGEST_MS) }),
      ).then(
        () => report('passed', name),
        (error) => report('failed', `${name}: ${messageOf(error)}`),
      );
  }
  print(`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
  return counts.failed === 0;
}
