import { blocks, parseLanguage, type Finding } from '#contracts';
import { loadChecker } from './checker.js';
import { remember } from './text/remember.js';

export interface Row<Id> {
  id: Id;
  from: string;
  to: string;
  source: string;
  target: string;
}

const checkerFor = remember((from) =>
  remember((to) => loadChecker({ from: parseLanguage(from), to: parseLanguage(to) })),
);

/** One translation through the gates that jobs use. `blocked` means that a job would send it to repair. */
export async function checkRow<Id>(row: Row<Id>): Promise<{ id: Id; blocked: boolean; findings: Finding[] }> {
  const checker = await checkerFor(row.from)(row.to);
  const [findings = []] = checker.check([{ source: row.source, target: row.target }]);
  return { id: row.id, blocked: findings.some(blocks), findings };
}
