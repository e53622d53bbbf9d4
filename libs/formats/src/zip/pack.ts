import { crc32, deflateRawSync } from 'node:zlib';
import { CENTRAL_HEADER, DEFLATED, END_RECORD, LOCAL_HEADER, type Member, STORED } from './directory.js';

const UTF8_NAME = 0x800;
/** `unzip` garbles the UTF-8 names of an archive that says it was made on MS-DOS. */
const MADE_ON_UNIX = 0x0314;
const FIRST_DAY_OF_1980 = 0x0021_0000;
const ALREADY_COMPRESSED = /\.(png|jpe?g|gif|webp|woff2?)$/i;

/** EPUB and OpenDocument are recognised by this member, which must come first and be stored. */
export const MIMETYPE = 'mimetype';

export function packMember(name: string, content: Uint8Array | string): Member {
  const bytes =
    typeof content === 'string'
      ? Buffer.from(content)
      : Buffer.from(content.buffer, content.byteOffset, content.length);
  const stored = name === MIMETYPE || ALREADY_COMPRESSED.test(name);
  return {
    name,
    rawName: Buffer.from(name),
    flags: UTF8_NAME,
    method: stored ? STORED : DEFLATED,
    modified: FIRST_DAY_OF_1980,
    crc: crc32(bytes),
    size: bytes.length,
    packed: stored ? bytes : deflateRawSync(bytes),
  };
}

/** The fields that the local and the central header share. */
function describe(member: Member): Buffer {
  const fields = Buffer.alloc(26);
  fields.writeUInt16LE(20, 0);
  fields.writeUInt16LE(member.flags & UTF8_NAME, 2);
  fields.writeUInt16LE(member.method, 4);
  fields.writeUInt32LE(member.modified, 6);
  fields.writeUInt32LE(member.crc, 10);
  fields.writeUInt32LE(member.packed.length, 14);
  fields.writeUInt32LE(member.size, 18);
  fields.writeUInt16LE(member.rawName.length, 22);
  return fields;
}

function record(signature: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  bytes.writeUInt32LE(signature);
  return bytes;
}

export function packArchive(members: readonly Member[]): Uint8Array {
  const body: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  let directorySize = 0;
  for (const member of members.toSorted((a, b) => +(b.name === MIMETYPE) - +(a.name === MIMETYPE))) {
    const fields = describe(member);
    body.push(record(LOCAL_HEADER, 4), fields, member.rawName, member.packed);
    const central = record(CENTRAL_HEADER, 46);
    central.writeUInt16LE(MADE_ON_UNIX, 4);
    central.writeUInt16LE(member.name.endsWith('/') ? 0o40755 : 0o100644, 40);
    fields.copy(central, 6);
    central.writeUInt32LE(offset, 42);
    directory.push(central, member.rawName);
    offset += 30 + member.rawName.length + member.packed.length;
    directorySize += 46 + member.rawName.length;
  }
  const end = record(END_RECORD, 22);
  end.writeUInt16LE(members.length, 8);
  end.writeUInt16LE(members.length, 10);
  end.writeUInt32LE(directorySize, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat(body.concat(directory, end));
}
