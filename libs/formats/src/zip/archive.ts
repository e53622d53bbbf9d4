import { BadInput, codeOf } from '#contracts';
import { crc32, inflateRawSync } from 'node:zlib';
import type { Source } from '../format.js';
import { damaged, DEFLATED, type Member, readDirectory, STORED } from './directory.js';
import { MIMETYPE, packArchive, packMember } from './pack.js';

const MB = 1024 * 1024;
/** Pictures and sound hardly shrink, so the limit is on what unpacking adds to the archive's own size. */
const MAX_GROWTH = 512 * MB;
const MAX_MEMBER = 128 * MB;
const MAX_ARCHIVE = 2048 * MB;
const ENCRYPTED = 1;
/** Office wraps a password-protected file in its old container. */
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

/** Contents by member name. A string is written as UTF-8. */
export type Contents = Iterable<readonly [string, Uint8Array | string]>;

export interface Archive {
  /** In the archive's order. */
  names: readonly string[];
  has(name: string): boolean;
  /** Unpacks one member, each time it is called. */
  read(name: string): Uint8Array;
  /** Whether both hold the same member. One that `rewrite` copied is compared without being unpacked. */
  matches(other: Archive, name: string): boolean;
  /** The member as it is stored. */
  packed(name: string): Uint8Array | undefined;
  /** The archive with these members replaced or added, and the others copied as they are. */
  rewrite(contents: Contents): Uint8Array;
}

function tooLarge(name: string, limit: number): BadInput {
  return new BadInput(`${name} unpacks past the limit of ${limit / MB} MB; split it into smaller files.`);
}

function vet({ name, bytes }: Source, members: Member[]): void {
  let size = 0;
  let packedSize = 0;
  for (const member of members) {
    if (member.flags & ENCRYPTED)
      throw new BadInput(`${name} is protected by a password; save a copy without one.`);
    if (/^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i.test(member.name))
      throw new BadInput(`${name} holds a path that leaves the archive (${member.name}); get a clean copy.`);
    if (member.method !== STORED && member.method !== DEFLATED)
      throw new BadInput(`${name} uses an unusual compression method; pack it again as an ordinary ZIP.`);
    size += member.size;
    packedSize += member.packed.length;
  }
  if (bytes.length > MAX_ARCHIVE) throw tooLarge(name, MAX_ARCHIVE);
  if (size > bytes.length + MAX_GROWTH) throw tooLarge(name, MAX_GROWTH);
  if (packedSize > bytes.length) throw damaged(name);
}

function inflate(name: string, { name: path, packed, size }: Member): Buffer {
  try {
    return inflateRawSync(packed, { maxOutputLength: size + 1 });
  } catch (error) {
    if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw damaged(name);
    throw new BadInput(
      `${name} is damaged: ${path} unpacks past the limit that it declares; get a clean copy.`,
    );
  }
}

function unpack(name: string, member: Member): Buffer {
  if (member.size > MAX_MEMBER) throw tooLarge(`${member.name} in ${name}`, MAX_MEMBER);
  const bytes = member.method === STORED ? member.packed : inflate(name, member);
  if (bytes.length !== member.size || crc32(bytes) !== member.crc) throw damaged(name);
  return bytes;
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && bytes[3] === 4;
}

/** For telling formats apart, so it refuses nothing. */
export function holdsMember(bytes: Uint8Array, name: string): boolean {
  try {
    return isZip(bytes) && readDirectory('', bytes).some((member) => member.name === name);
  } catch {
    return false;
  }
}

export function openArchive(source: Source): Archive {
  if (COMPOUND_FILE.equals(source.bytes.subarray(0, COMPOUND_FILE.length)))
    throw new BadInput(
      `${source.name} is protected by a password or is in an old Office format; save a plain, current copy.`,
    );
  const listed = readDirectory(source.name, source.bytes);
  vet(source, listed);
  const members = new Map(listed.map((member) => [member.name, member]));

  function read(name: string): Buffer {
    const member = members.get(name);
    if (!member)
      throw new BadInput(`${source.name} is damaged: it lacks ${name}; download or save it again.`);
    return unpack(source.name, member);
  }

  // Packed anew now, so that damage to it is found before the work and not after.
  const mimetype = members.has(MIMETYPE) ? packMember(MIMETYPE, read(MIMETYPE)) : undefined;

  return {
    names: [...members.keys()],
    has: (name) => members.has(name),
    read,
    packed: (name) => members.get(name)?.packed,
    matches(other, name) {
      const [mine, theirs] = [members.get(name)?.packed, other.packed(name)];
      return !!mine && !!theirs && (mine.equals(theirs) || read(name).equals(other.read(name)));
    },
    rewrite(contents) {
      const written = new Map(members);
      if (mimetype) written.set(MIMETYPE, mimetype);
      for (const [name, content] of contents) written.set(name, packMember(name, content));
      return packArchive([...written.values()]);
    },
  };
}

/** The same contents always give the same bytes. */
export function makeArchive(contents: Contents): Uint8Array {
  return packArchive(Array.from(contents, ([name, content]) => packMember(name, content)));
}
