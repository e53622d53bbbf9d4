import { describe, expect, it } from '@jest/globals';
import { chooseSpeechEngines, joinPieces, openSpeechEngine } from '#providers/speech/index';

const settings = {
  OPENAI_API_KEY: 'k',
  SPEECHMATICS_API_KEY: 'k',
  DEEPGRAM_API_KEY: 'k',
  ASSEMBLYAI_API_KEY: 'k',
  WHISPER_CPP_MODEL: 'm.bin',
};
const normalise = async (id, reply) => (await openSpeechEngine(id, settings)).normalise(reply);
const texts = ({ words }) => words.map(({ text }) => text);

describe('replies', () => {
  it.each([
    [
      '"Well-known," he said: ¿3.5 km?',
      'Well known he said 3 5 km',
      ['"Well-known,"', 'he', 'said:', '¿3.5', 'km?'],
    ],
    ['今日は、「晴れ」です。', '今日 は 晴れ です', ['今日', 'は、', '「晴れ」', 'です。']],
    ['It is 5% more, or so.', 'It is 5 more', ['It', 'is', '5%', 'more,', 'or', 'so.']],
  ])('puts the punctuation of %s back on bare words', async (text, bare, expected) => {
    const words = bare.split(' ').map((word, i) => ({ word, start: i, end: i + 1 }));
    expect(texts(await normalise('openai', { text, words }))).toEqual(expected);
  });

  it('falls back on segments, less those that Whisper wrote over silence', async () => {
    const segments = [
      { text: ' Hello there.', start: 0, end: 2, no_speech_prob: 0.7, avg_logprob: -0.2 },
      { text: ' Thanks for watching!', start: 9, end: 11, no_speech_prob: 0.9, avg_logprob: -1.4 },
    ];
    expect((await normalise('openai', { text: '', segments })).words).toEqual([
      { text: 'Hello there.', start: 0, end: 2000 },
    ]);
  });

  it('attaches Speechmatics’ marks to the side that they name', async () => {
    const item = (content, attaches_to?) => ({
      type: attaches_to ? 'punctuation' : 'word',
      attaches_to,
      start_time: 0,
      end_time: 1,
      alternatives: [{ content, speaker: 'UU', language: 'es' }],
    });
    const results = [
      item('Hola'),
      item('¿', 'next'),
      item('franco'),
      item('-', 'both'),
      item('suizo'),
      item('?', 'previous'),
    ];
    const transcript = await normalise('speechmatics', { results });
    expect(texts(transcript)).toEqual(['Hola', '¿franco-suizo?']);
    expect(transcript.words[0].speaker).toBeUndefined();
  });

  it('reads whisper.cpp’s words without its control tokens', async () => {
    const segment = (text, from, tokens) => ({ text, offsets: { from, to: from + 300 }, tokens });
    const transcription = [
      segment('', 0, [{ text: '[_BEG_]', p: 0.1 }]),
      segment(' Hallo,', 300, [
        { text: ' Hallo', p: 0.8 },
        { text: ',', p: 0.2 },
        { text: '[_TT_30]', p: 0.1 },
      ]),
      segment(' [BLANK_AUDIO]', 600, []),
    ];
    expect(await normalise('whisper-cpp', { result: { language: 'de' }, transcription })).toEqual({
      language: 'de',
      words: [{ text: 'Hallo,', start: 300, end: 600, confidence: 0.8 }],
    });
  });

  it('reads PocketSphinx’s words without its markers', async () => {
    const output =
      'and so\n<s> 0.0 0.1 0.9\nand(2) 0.10 0.30 0.5\n[NOISE] 0.3 0.4 0.9\nso 0.40 0.70 1.0001\n</s> 0.7 0.9 1.0';
    expect((await normalise('pocketsphinx', { pieces: [{ start: 1000, output }] })).words).toEqual([
      { text: 'and', start: 1100, end: 1300, confidence: 0.5 },
      { text: 'so', start: 1400, end: 1700, confidence: 1 },
    ]);
  });

  it.each([
    ['assemblyai', { status: 'completed', words: null }],
    ['deepgram', { results: { channels: [{ alternatives: [{ words: [] }] }] } }],
    ['speechmatics', { results: [] }],
    ['openai', { text: '' }],
  ])('takes silence from %s as no words', async (id, reply) => {
    expect((await normalise(id, reply)).words).toEqual([]);
  });

  it('joins pieces in the language of most words', () => {
    const word = { text: 'ja', start: 5, end: 9 };
    const pieces = [
      { start: 0, transcript: { language: 'en', words: [] } },
      { start: 100, transcript: { language: 'de', words: [word] } },
    ];
    expect(joinPieces(pieces)).toEqual({ language: 'de', words: [{ text: 'ja', start: 105, end: 109 }] });
  });
});

describe('choosing engines', () => {
  const ids = (...args) => chooseSpeechEngines(...args).map(({ id }) => id);

  it('takes those named, else those set up, else PocketSphinx', () => {
    expect(ids(['Whisper.cpp', 'whisper-cpp'], settings)).toEqual(['whisper-cpp']);
    expect(ids([], { DEEPGRAM_API_KEY: 'k', OPENAI_API_KEY: ' ', WHISPER_CPP_MODEL: 'm' })).toEqual([
      'deepgram',
      'whisper-cpp',
    ]);
    expect(ids(undefined, {}, 'en-GB')).toEqual(['pocketsphinx']);
  });

  it.each([
    [['siri'], {}, 'choose from assemblyai'],
    [['deepgram'], {}, 'set DEEPGRAM_API_KEY'],
    [['deepgram'], { DEEPGRAM_API_KEY: 'a b' }, 'copy the key again'],
    [['deepgram'], { DEEPGRAM_BASE_URL: 'localhost:1' }, 'DEEPGRAM_BASE_URL is not'],
    [['whisper-cpp'], {}, 'set WHISPER_CPP_MODEL'],
    [[], {}, 'knows only English'],
  ])('refuses %j with %j', (named, given, message) => {
    expect(() => ids(named, given, 'de')).toThrow(message);
  });
});
