import { describe, expect, it } from '@jest/globals';
import { unzipSync, zipSync } from 'fflate';
import { holdsMember, makeArchive, openArchive } from '#formats/zip/index';

const open = (bytes) => openArchive({ name: 'a.zip', bytes });
const prose = Buffer.from('Call me Ishmael. '.repeat(500));

/** An archive of one member, with a field of its central header changed. */
function tampered(field, value) {
  const bytes = Buffer.from(makeArchive([['a.txt', prose]]));
  bytes.writeUInt32LE(value, bytes.indexOf('PK\x01\x02') + field);
  return bytes;
}

describe('archives', () => {
  it('replaces and adds members, and copies the rest as they were packed', () => {
    const source = open(zipSync({ 'é.txt': [prose, { level: 1 }], b: prose, mimetype: prose }));
    const bytes = source.rewrite(Object.entries({ c: 'added', b: 'new' }));
    const files = Object.entries(unzipSync(bytes)).map(([name, data]) => [
      name,
      Buffer.from(data).toString(),
    ]);
    expect(files).toEqual([
      ['mimetype', `${prose}`],
      ['é.txt', `${prose}`],
      ['b', 'new'],
      ['c', 'added'],
    ]);
    expect(Buffer.from(bytes).toString('latin1', 30, 45)).toBe('mimetypeCall me');
    expect(open(bytes).packed('é.txt')).toEqual(source.packed('é.txt'));
    expect(['mimetype', 'b', 'c'].map((name) => source.matches(open(bytes), name))).toEqual([
      true,
      false,
      false,
    ]);
    expect([holdsMember(bytes, 'c'), holdsMember(bytes.subarray(0, 99), 'c')]).toEqual([true, false]);
  });

  it('never unpacks a member that is only copied', () => {
    const copied = open(tampered(16, 0)).rewrite([]);
    expect(() => open(copied).read('a.txt')).toThrow('damaged');
  });

  it.each([
    ['damaged', () => makeArchive([['a.txt', prose]]).subarray(0, 80)],
    ['damaged', () => Buffer.from('PK')],
    ['damaged', () => tampered(20, 1e6)],
    ['password', () => tampered(8, 0x0008_0001)],
    ['password', () => Buffer.from('d0cf11e0a1b11ae10000', 'hex')],
    ['unpacks past the limit of 512 MB', () => tampered(24, 2 ** 31)],
    ['unpacks past the limit of 128 MB', () => tampered(24, 2 ** 28)],
    ['unpacks past the limit that it declares', () => tampered(24, 10)],
    ['leaves the archive', () => makeArchive([['a/../../b', '']])],
    ['leaves the archive', () => makeArchive([['C:\\b', '']])],
    ['too many files', () => Buffer.from(`504b0506${'00'.repeat(4)}f0fff0ff${'00'.repeat(10)}`, 'hex')],
  ])('refuses: %s', (cause, make) => expect(() => open(make()).read('a.txt')).toThrow(cause));
});
