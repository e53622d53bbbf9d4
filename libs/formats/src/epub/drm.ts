import { BadInput } from '#contracts';
import { decodeXml, descendants, parseXml, valueOf } from '../xml/index.js';
import type { Archive } from '../zip/index.js';

const ENCRYPTION = 'META-INF/encryption.xml';
/** These only scramble fonts, which are copied as they are. */
const FONT_OBFUSCATION = ['http://www.idpf.org/2008/embedding', 'http://ns.adobe.com/pdf/enc#RC'];

export function refuseDrm(name: string, archive: Archive): void {
  if (!archive.has(ENCRYPTION)) return;
  const place = `${ENCRYPTION} in ${name}`;
  const locked = descendants(
    parseXml(decodeXml(place, archive.read(ENCRYPTION)), place),
    'EncryptedData',
  ).some(
    (data) =>
      !FONT_OBFUSCATION.includes(
        valueOf(descendants(data, 'EncryptionMethod')[0] ?? data, 'Algorithm') ?? '',
      ),
  );
  if (locked)
    throw new BadInput(`${name} is locked with DRM, which Dragoman does not remove; use a copy without DRM.`);
}
