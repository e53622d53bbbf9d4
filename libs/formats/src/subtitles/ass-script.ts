import { printClock } from './clock.js';
import type { TimedText } from './dialect.js';

const VERSIONS = {
  ass: {
    scriptType: 'v4.00+',
    styles: `[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, Bold, Italic, Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV, Encoding
Style: Default,Arial,64,&H00FFFFFF,&H000000FF,&H00000000,&H80000000,0,0,0,0,100,100,0,0,1,3,1,2,60,60,50,1`,
    firstField: ['Layer', '0'],
  },
  ssa: {
    scriptType: 'v4.00',
    styles: `[V4 Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, TertiaryColour, BackColour, Bold, Italic, BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV, AlphaLevel, Encoding
Style: Default,Arial,64,16777215,255,0,0,0,0,1,3,1,2,60,60,50,0,1`,
    firstField: ['Marked', 'Marked=0'],
  },
} as const;

export function printAssTime(time: number): string {
  return printClock(time, { hourDigits: 1, decimals: 2 });
}

export function composeScript(
  version: keyof typeof VERSIONS,
  cues: readonly TimedText[],
  language: string | undefined,
): string {
  const { scriptType, styles, firstField } = VERSIONS[version];
  const events = cues.map(({ start, end, text, speaker = '' }) => {
    const name = speaker.replace(/[\s,]+/g, ' ');
    return `Dialogue: ${firstField[1]},${printAssTime(start)},${printAssTime(end)},Default,${name},0,0,0,,${text}\n`;
  });
  return `[Script Info]
ScriptType: ${scriptType}
${language ? `Language: ${language}\n` : ''}PlayResX: 1920
PlayResY: 1080
ScaledBorderAndShadow: yes

${styles}

[Events]
Format: ${firstField[0]}, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
${events.join('')}`;
}
