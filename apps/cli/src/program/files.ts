import type { Command } from 'commander';
import {
  command,
  withEngine,
  withSpeech,
  FROM,
  ENCODING,
  OUT,
  FORCE,
  WEIGHTS,
  PROJECT,
  MAX_COST,
} from './declare.js';

function withNarration(each: Command): Command {
  return each
    .option('--title <text>', "the work's title, as it is to be announced and released")
    .option('--author <text>', "the work's author")
    .option(
      '--voice-engine <name>',
      'piper, openai, deepgram or espeak-ng (default: the first that is set up)',
    )
    .option('--video', 'also make a video of the narration')
    .option('--cover <file>', "a picture, instead of the book's own")
    .option('--generate-cover', 'have an image model paint one');
}

withNarration(
  withSpeech(
    withEngine(
      command(
        'translate <files...>',
        'translate files, or those in a folder; the same command again resumes',
        async () => (await import('../commands/translate.js')).translate,
        { startsAtOnce: true },
      ),
    ),
  ),
)
  .option('--embed <how>', 'also write the video with its subtitles: mux (as a track) or burn')
  .option('--to <languages>', 'tags or English names, such as es,pt-BR,German')
  .option(...FROM)
  .option(...OUT)
  .option('--preset <name>', 'fast, standard (the default for language models) or thorough')
  .option('--goal <goal>', 'translate, or within one language: modernise, explain or polish')
  .option('--glossary <file>', 'CSV, TSV, XLSX, YAML or TBX')
  .option('--profile <name>', "a profile's name or folder")
  .option('--format <ext>', "write another format than the source's")
  .option('--bilingual', 'put each translation after its source')
  .option('--fit', 'lengthen or condense cues that cannot be read in time')
  .option('--no-fit', 'keep every time as it is')
  .option('--text-first', 'rebuild a tangled EPUB or DOCX from its text and structure')
  .option('--sequential', 'translate in order, with the story so far: slower')
  .option('--renew', "take a new brief and today's memory instead of an earlier run's")
  .option(...ENCODING)
  .option('--project <name>', 'keeps jobs and reuse apart from other projects')
  .option('--section <numbers>', 'only these chapters, as inspect lists them: 3 or 3-5')
  .option('--original-title <text>', "the work's title in its own language")
  .option('--date <text>', 'when the work was written')
  .option('--source <text>', 'where its text comes from')
  .option('--research', 'have a search-backed model write a dossier first')
  .option('--dossier <file>', 'your own research, as Markdown with links')
  .option('--listen', 'also write the listening text')
  .option('--narrate', 'also make an audiobook')
  .option('--post', 'also write a Jekyll post from the dossier')
  .option('--release <targets>', 'stage for approval: folder, s3, archive, youtube, git')
  .option('--webhook <urls>', 'tell these when the job is done, fails, pauses or needs a person')
  .option('--review <when>', 'auto, or always to hold even a clean job for a person')
  .option('--job-id <id>', 'name the job yourself')
  .option('--dry-run', 'show what it would take, and call nothing')
  .option(...FORCE);

withSpeech(
  command(
    'transcribe <file>',
    'write subtitles for a recording, in its own language',
    async () => (await import('../commands/single-task.js')).transcribe,
  ),
)
  .option(...FROM)
  .option(...OUT)
  .option('--format <ext>', 'srt (default), vtt, ass, ttml, sbv, lrc or json')
  .option('--glossary <file>', 'names and terms for the engines to listen for')
  .option(...MAX_COST)
  .option(...PROJECT)
  .option(...FORCE);

withNarration(
  command(
    'narrate <file>',
    'make an audiobook of a document as it is',
    async () => (await import('../commands/single-task.js')).narrate,
  ),
)
  .option('--section <numbers>', 'only these chapters, as inspect lists them')
  .option(...FROM)
  .option(...OUT)
  .option(...MAX_COST)
  .option(...PROJECT)
  .option(...FORCE);

command(
  'inspect <file>',
  "show a file's format, language and units",
  async () => (await import('../commands/inspect.js')).inspect,
)
  .option(...FROM)
  .option(...ENCODING);

command(
  'convert <file>',
  'write a file in another format, untranslated',
  async () => (await import('../commands/convert.js')).convertFile,
)
  .option('--format <ext>', 'such as vtt, ass, epub, docx, md or txt')
  .option(...OUT)
  .option(...ENCODING)
  .option(...FORCE);

command(
  'pick',
  "choose among engines' translations, as jobs do",
  async () => (await import('../commands/pick.js')).pick,
)
  .requiredOption('--rows <file>', 'JSON Lines of {id, from, to, source, candidates: [{system, text}]}')
  .option(...WEIGHTS);

command(
  'merge',
  "merge speech engines' words, as jobs do",
  async () => (await import('../commands/merge.js')).merge,
)
  .requiredOption(
    '--rows <file>',
    'JSON Lines of {id, language, engines: {name: [{text, start, end, confidence}]}}',
  )
  .option(...WEIGHTS);

command(
  'check [source] [target]',
  "run the gates on anybody's translation",
  async () => (await import('../commands/check.js')).check,
)
  .option('--rows <file>', 'check JSON Lines of {id, from, to, source, target} instead')
  .option(...FROM)
  .option('--to <language>', "the target's language, if it should not be detected");
