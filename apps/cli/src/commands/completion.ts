import { BadInput, EMBEDDINGS, GOALS, PRESET_NAMES, RELEASE_TARGETS, REVIEW_MODES } from '#contracts';
import { APERTIUM, dialects } from '#providers';
import type { Command } from 'commander';
import type { Action } from '../context.js';
import { program } from '../program/declare.js';

/** The flags whose value is one of a few words. */
const VALUES = Object.entries<readonly string[]>({
  '--engine': [APERTIUM, ...dialects.map(({ id }) => id)],
  '--preset': PRESET_NAMES,
  '--goal': GOALS,
  '--release': RELEASE_TARGETS,
  '--review': REVIEW_MODES,
  '--embed': EMBEDDINGS,
});

/** Each command's path, such as "glossary list", with the words that may follow it. */
function* offers(
  command: Command,
  path: string[] = [],
): Generator<{ path: string[]; commands: string[]; flags: string[] }> {
  const flags = [...new Set([...command.options, ...program.options].map(({ long }) => long!)), '--help'];
  yield { path, commands: command.commands.map((each) => each.name()), flags };
  for (const each of command.commands) yield* offers(each, [...path, each.name()]);
}

function bash(): string {
  const deepestFirst = [...offers(program)].sort((a, b) => b.path.length - a.path.length);
  const cases = deepestFirst.map(
    ({ path, commands, flags }) =>
      `    "${path.map((word) => `${word} `).join('')}"*) commands="${commands.join(' ')}" flags="${flags.join(' ')}" ;;`,
  );
  return `_dragoman() {
  local word="\${COMP_WORDS[COMP_CWORD]}" commands flags
  case "\${COMP_WORDS[*]:1:COMP_CWORD-1} " in
${cases.join('\n')}
  esac
  case "\${COMP_WORDS[COMP_CWORD-1]}" in
${VALUES.map(([flag, values]) => `    ${flag}) commands="${values.join(' ')}" ;;`).join('\n')}
  esac
  if [[ $word == -* ]]; then commands=$flags; fi
  COMPREPLY=($(compgen -W "$commands" -- "$word"))
}
complete -o default -F _dragoman dragoman`;
}

function fish(): string {
  return [...offers(program)]
    .flatMap(({ path, commands, flags }) => {
      const when =
        path.map((word) => `__fish_seen_subcommand_from ${word}`).join('; and ') || '__fish_use_subcommand';
      const start = `complete -c dragoman -n '${when}'`;
      return [
        ...(commands.length > 0 ? [`${start} -f -a '${commands.join(' ')}'`] : []),
        `${start} ${flags.map((flag) => `-l ${flag.slice(2)}`).join(' ')}`,
        ...VALUES.filter(([flag]) => flags.includes(flag)).map(
          ([flag, values]) => `${start} -l ${flag.slice(2)} -x -a '${values.join(' ')}'`,
        ),
      ];
    })
    .join('\n');
}

const SHELLS = new Map([
  ['bash', bash],
  ['zsh', () => `autoload -U +X compinit bashcompinit && compinit && bashcompinit\n${bash()}`],
  ['fish', fish],
]);

export const completion: Action = (context) => {
  const script = SHELLS.get(context.args[0]!)?.();
  if (!script)
    throw new BadInput(`There is no completion for "${context.args[0]}"; choose bash, zsh or fish.`);
  return Promise.resolve(context.result({ script }, () => script));
};
