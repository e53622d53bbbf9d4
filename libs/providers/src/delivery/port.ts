import type { Settings } from '#contracts';

export type TargetId = 'folder' | 's3' | 'archive' | 'youtube' | 'git';
export type FileRole = 'edition' | 'audiobook' | 'mp3' | 'video' | 'captions' | 'thumbnail' | 'post';

export interface ReleaseFile {
  role: FileRole;
  name: string;
  path: string;
  /** In hex. A file that no longer matches is not sent. */
  sha256: string;
  size: number;
}

export interface Release {
  id: string;
  title: string;
  originalTitle?: string | undefined;
  author: string;
  /** The work's own date, in any words. */
  date?: string | undefined;
  description: string;
  attribution: string;
  language: string;
  files: readonly ReleaseFile[];
  /** Where the release is at each target, from `address`. */
  links: Readonly<Partial<Record<TargetId, string>>>;
}

/** What one target remembers of one release. Once `set` resolves, the value must survive a kill. */
export interface Memo {
  get(): unknown;
  set(json: object): Promise<void>;
}

export interface Delivery {
  settings: Settings;
  memo: Memo;
  signal?: AbortSignal | undefined;
  /** Bytes that the target has confirmed, where it confirms them in parts. */
  onProgress?: ((sent: number, total: number) => void) | undefined;
}

export interface Staged {
  /** Opens only for the owner. */
  url: string;
  /** What the person who approves should know. */
  notes: string[];
}

/** Every method may be killed at any point and called again. None retries. */
export interface ReleaseTarget {
  id: TargetId;
  name: string;
  /** Throws BadInput if a setting is missing or, given a release, if the target cannot take it. No network. */
  check(settings: Settings, release?: Release): void;
  /** Only a target with a private state has `stage` and `unstage`. */
  stage?(release: Release, delivery: Delivery): Promise<Staged>;
  unstage?(delivery: Delivery): Promise<void>;
  /** The public URL of the release, or of one of its files, if there is one to know. No network. */
  address(release: Release, delivery: Delivery, file?: ReleaseFile): Promise<string | undefined>;
  /** Resolves to where the release now is. */
  goPublic(release: Release, delivery: Delivery): Promise<string>;
}
