import { BadInput } from '#contracts';

/** A member as it lies in an archive. */
export interface Member {
  name: string;
  rawName: Buffer;
  flags: number;
  method: number;
  /** MS-DOS time and date. */
  modified: number;
  crc: number;
  size: number;
  packed: Buffer;
}

export const STORED = 0;
export const DEFLATED = 8;
export const LOCAL_HEADER = 0x04034b50;
export const CENTRAL_HEADER = 0x02014b50;
export const END_RECORD = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const IN_ZIP64 = 0xffffffff;
const MAX_MEMBERS = 60_000;

export function damaged(name: string): BadInput {
  return new BadInput(`${name} is a damaged or incomplete archive; download or save it again.`);
}

function locateDirectory(bytes: Buffer): { count: number; offset: number } {
  const earliest = Math.max(0, bytes.length - 22 - 0xffff);
  let end = bytes.length - 22;
  while (bytes.readUInt32LE(end) !== END_RECORD) if (--end < earliest) throw new RangeError('No end record');
  if (end < 20 || bytes.readUInt32LE(end - 20) !== ZIP64_LOCATOR)
    return { count: bytes.readUInt16LE(end + 10), offset: bytes.readUInt32LE(end + 16) };
  const long = (at: number) => Number(bytes.readBigUInt64LE(at));
  return { count: long(long(end - 12) + 32), offset: long(long(end - 12) + 48) };
}

/** The size, packed size and offset. Those too large for the header follow in order in the ZIP64 extra field. */
function widen(numbers: number[], extra: Buffer): number[] {
  if (!numbers.includes(IN_ZIP64)) return numbers;
  let at = 0;
  while (extra.readUInt16LE(at) !== 1) at += 4 + extra.readUInt16LE(at + 2);
  at -= 4;
  return numbers.map((each) => (each === IN_ZIP64 ? Number(extra.readBigUInt64LE((at += 8))) : each));
}

function readMember(bytes: Buffer, at: number): { member: Member; next: number } {
  const nameEnd = at + 46 + bytes.readUInt16LE(at + 28);
  const extraEnd = nameEnd + bytes.readUInt16LE(at + 30);
  const [size = 0, packedSize = 0, local = 0] = widen(
    [24, 20, 42].map((field) => bytes.readUInt32LE(at + field)),
    bytes.subarray(nameEnd, extraEnd),
  );
  const start = local + 30 + bytes.readUInt16LE(local + 26) + bytes.readUInt16LE(local + 28);
  const signed = bytes.readUInt32LE(at) === CENTRAL_HEADER && bytes.readUInt32LE(local) === LOCAL_HEADER;
  if (!signed || start + packedSize > bytes.length) throw new RangeError('Not a member');
  const rawName = bytes.subarray(at + 46, nameEnd);
  const member = {
    name: rawName.toString().replaceAll('\\', '/'),
    rawName,
    flags: bytes.readUInt16LE(at + 8),
    method: bytes.readUInt16LE(at + 10),
    modified: bytes.readUInt32LE(at + 12),
    crc: bytes.readUInt32LE(at + 16),
    size,
    packed: bytes.subarray(start, start + packedSize),
  };
  return { member, next: extraEnd + bytes.readUInt16LE(at + 32) };
}

/** Lists the members from the central directory, unpacking none. */
export function readDirectory(name: string, data: Uint8Array): Member[] {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  try {
    const { count, offset } = locateDirectory(bytes);
    if (count > MAX_MEMBERS)
      throw new BadInput(`${name} holds too many files (over ${MAX_MEMBERS}); split it into smaller ones.`);
    let at = offset;
    return Array.from({ length: count }, () => {
      const { member, next } = readMember(bytes, at);
      at = next;
      return member;
    });
  } catch (error) {
    throw error instanceof BadInput ? error : damaged(name);
  }
}
