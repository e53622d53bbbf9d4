import type { Languages, ProjectClient } from '#client';
import { BadInput, counted, splitName, type ListedTerm } from '#contracts';
import type { Action, Context } from './context.js';
import { saveNew, uploadOf } from './files.js';
import { table } from './terminal.js';

export function inProject<T>(context: Context, use: (project: ProjectClient) => Promise<T>): Promise<T> {
  return context.session().call((client) => use(client.project(context.option('project'))));
}

/** As typed: a default target language should not hide the other languages' entries. */
export const languagesOf = ({ flags }: Context): Languages => ({
  from: flags.from?.toString(),
  to: flags.to?.toString(),
});

/** The terms that a command names, or undefined for --all. */
export function namedTerms({ flags }: Context, terms: string[]): string[] | undefined {
  if (terms.length === 0 && !flags.all)
    throw new BadInput('Name the terms, or take all that are pending with --all.');
  return terms.length > 0 ? terms : undefined;
}

export function termTable(terms: readonly ListedTerm[]): string {
  const rows = terms.map(({ status, source, target, to = '', kind, gender, note }) => [
    status,
    source,
    target,
    to,
    [kind, gender, note].filter(Boolean).join(', '),
  ]);
  return rows.length > 0 ? table([['STATUS', 'SOURCE', 'RENDERING', 'TO', 'ABOUT'], ...rows]) : 'No terms.';
}

export function importing(what: 'glossary' | 'memory', noun: string): Action {
  return async (context) => {
    const file = await uploadOf(context.args[0]!);
    const result = await inProject(context, (project) => project.import(what, file, languagesOf(context)));
    context.result(result, () => `Imported ${counted(result.count, noun)}.`);
  };
}

export function exporting(what: 'glossary' | 'memory'): Action {
  return async (context) => {
    const format = splitName(context.args[0]!).extension.toLowerCase().replace('yml', 'yaml');
    const response = await inProject(context, (project) =>
      project.export(what, { ...languagesOf(context), format }),
    );
    const path = await saveNew(
      context.args[0]!,
      new Uint8Array(await response.arrayBuffer()),
      context.isOn('force'),
    );
    context.result({ outputs: [path] }, () => path);
  };
}
