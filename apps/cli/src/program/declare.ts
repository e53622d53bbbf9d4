// Only declarations: `--help` must not wait for any command's code.
import { version } from '#package.json' with { type: 'json' };
import { Command } from 'commander';
import type { Action } from '../context.js';

export const program = new Command('dragoman')
  .description(
    'Translates recordings, subtitles and books, and proves each translation complete before publishing it.',
  )
  .version(version)
  .option('--json', 'print one JSON value on stdout')
  .option('--server <url>', 'use this Dragoman server instead of the data folder')
  .configureHelp({ showGlobalOptions: true })
  .showSuggestionAfterError()
  .exitOverride()
  .addHelpText(
    'after',
    '\nExit status: 0 published, 1 failed, 2 bad input or usage, 3 needs a person, 4 paused.',
  );

export function command(
  usage: string,
  description: string,
  load: () => Promise<Action>,
  { startsAtOnce = false, parent = program, isDefault = false } = {},
) {
  const added = parent.command(usage, { isDefault }).description(description);
  return added.action(async () => (await import('../context.js')).runAction(added, load, startsAtOnce));
}

export const FROM = ['--from <language>', "the source's language, if it should not be detected"] as const;
export const ENCODING = [
  '--encoding <name>',
  "the source's character encoding, if it should not be detected",
] as const;
export const OUT = ['--out <folder>', 'where to write, instead of beside the source'] as const;
export const FORCE = [
  '--force',
  'replace a file that Dragoman did not write, or that has changed since',
] as const;
export const WEIGHTS = ['--weights <file>', 'a JSON object of engine name to trust'] as const;
export const PROJECT = ['--project <name>', 'default: default'] as const;
export const TO = ['--to <language>', 'the target language'] as const;
export const MAX_COST = [
  '--max-cost <usd>',
  'pause before a job spends more than this (default: 15)',
] as const;

export function withSpeech(each: Command): Command {
  return each
    .option(
      '--speech-engines <names>',
      'assemblyai, deepgram, speechmatics, openai, whisper-cpp, pocketsphinx (default: all that are set up)',
    )
    .option('--audio-track <track>', 'its number or language')
    .option('--subtitle-track [track]', "take a video's own subtitles instead of its speech");
}

export function withEngine(each: Command): Command {
  return each
    .option(
      '--engine <name>',
      'apertium, openai, gemini, deepseek, anthropic, openrouter, ollama or llama.cpp',
    )
    .option('--model <id>', "the engine's model")
    .option('--base-url <url>', 'any OpenAI-compatible server')
    .option('--fallback-model <id>', 'takes the units that the model refuses or keeps getting wrong')
    .option(
      '--models <role=model,...>',
      'models for the director, glossary, auditor, polisher or adjudicator',
    )
    .option('--candidates <engine:model,...>', 'more engines to translate side by side')
    .option('--context-tokens <n>', "the model's context, if it is small (4096 for ollama and llama.cpp)")
    .option('--concurrency <n>', 'the most calls in flight (default: adapts)')
    .option(...MAX_COST)
    .option('--price <in,out>', 'US dollars a million tokens, for a model that is not in the price table');
}

/** A command with actions of its own. Alone, it does the first. */
export function group<Name extends string>(
  name: string,
  description: string,
  load: () => Promise<Record<Name, Action>>,
) {
  const parent = program.command(name).description(description);
  return (action: Name, args: string, about: string) =>
    command(`${action} ${args}`.trim(), about, async () => (await load())[action], {
      parent,
      isDefault: parent.commands.length === 0,
    }).option(...PROJECT);
}
