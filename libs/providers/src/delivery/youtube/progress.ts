import type { Memo } from '../port.js';

/** The memo of the YouTube target. Files are named by their hashes. */
export interface Progress {
  video?: string;
  size?: number;
  /** The upload's URL, stored before its first byte is sent. */
  session?: string;
  /** A tag that the video carries until its id is stored. */
  marker?: string;
  videoId?: string;
  uploadedAt?: number;
  thumbnail?: string | undefined;
  captions?: string | undefined;
  /** Stored before the call that makes the video public. */
  approved?: boolean;
}

export async function progressIn(memo: Memo): Promise<Progress> {
  return (await memo.get()) ?? {};
}

export async function record(memo: Memo, change: Progress): Promise<void> {
  await memo.set({ ...(await progressIn(memo)), ...change });
}
