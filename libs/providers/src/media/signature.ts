/** How containers begin, as Latin-1. Those that begin with plain letters need a binary byte too, as no text has. */
const SIGNATURES = [
  '.{4}(?:ftyp(?!avif|hei[cx]|mif1)|moov|mdat|wide|free|skip)',
  '(?:RIFF|RIFX|RF64|BW64).{4}(?:WAVE|AVI )',
  'FORM.{4}AIF[FC]',
  'riff\\x2e\\x91',
  'OggS|fLaC|ID3|FLV\\x01|caff|wvpk|MAC |TTA1|MPCK|DSD |\\.snd|\\.RMF|#!AMR|nut/multimedia',
  '\\x1a\\x45\\xdf\\xa3', // Matroska and WebM
  '\\x30\\x26\\xb2\\x75', // Windows Media
  '\\x06\\x0e\\x2b\\x34', // MXF
  '\\x00\\x00\\x01[\\xba\\xb3]', // MPEG program stream
  'G.{187}G.{187}G|.{4}G.{191}G.{191}G', // MPEG transport stream, and Blu-ray's
  '\\x0b\\x77|\\x7f\\xfe\\x80\\x01|\\x1f\\x07\\x00', // AC-3, DTS, DV
  '\\xff[\\xe2-\\xfd]', // MP3 or AAC with no tag; FF FE would be UTF-16 text
];
const MEDIA = new RegExp(`^(?:${SIGNATURES.join('|')})`, 's');

/** Whether a file is audio or video, from its first 512 bytes or more. */
export function looksLikeMedia(head: Uint8Array): boolean {
  const start = head.subarray(0, 512);
  return start.some((byte) => byte < 9) && MEDIA.test(Buffer.from(start).toString('latin1'));
}
