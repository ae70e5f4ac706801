// Office files are ZIP archives (since 2007, and OpenDocument) or OLE compound files (before that, or when encrypted).
import CFB from 'cfb';
import { strFromU8, unzipSync } from 'fflate';
import { messageOf } from '../../util/errors.ts';
import { formatSize } from '../../util/format.ts';
import { damaged, encrypted, tooLarge, unsupportedEncryption } from './errors.ts';
import type { DocumentLimits } from './limits.ts';

const zipSignature = Buffer.from('504b0304', 'hex');
const oleSignature = Buffer.from('d0cf11e0a1b11ae1', 'hex');
/** Excel encrypts a workbook that is only protected against changes with this password, and tries it unasked. */
const excelDefaultPassword = 'VelvetSweatshop';

const startsWith = (bytes: Buffer, signature: Buffer): boolean => signature.equals(bytes.subarray(0, signature.length));

/** Lists the parts of a container, and refuses one that is broken or would unpack past the limit. */
export function inspectContainer(bytes: Buffer, limits: DocumentLimits): string[] {
  if (startsWith(bytes, zipSignature)) return inspectZip(bytes, limits);
  return startsWith(bytes, oleSignature) ? listStreams(bytes) : [];
}

function inspectZip(bytes: Buffer, { maxUnpackedBytes }: DocumentLimits): string[] {
  const parts: string[] = [];
  let unpackedBytes = 0;
  let wanted: Record<string, Uint8Array | undefined>;
  try {
    wanted = unzipSync(bytes, {
      filter({ name, originalSize }) {
        parts.push(name);
        unpackedBytes += originalSize;
        return unpackedBytes <= maxUnpackedBytes && name === 'META-INF/manifest.xml';
      },
    });
  } catch (cause) {
    throw damaged('an Office file', cause);
  }
  if (unpackedBytes > maxUnpackedBytes) {
    throw tooLarge(
      `Unpacked, the file is ${formatSize(unpackedBytes - maxUnpackedBytes)} over the limit of ${formatSize(maxUnpackedBytes)}.`,
    );
  }
  const manifest = wanted['META-INF/manifest.xml'];
  if (manifest && strFromU8(manifest).includes(':encryption-data')) throw unsupportedEncryption();
  return parts;
}

function listStreams(bytes: Buffer): string[] {
  try {
    const paths = CFB.read(bytes, { type: 'buffer' }).FullPaths.map((path) => path.split('/'));
    return paths.flatMap(([, name, ...deeper]) => (name && deeper.length === 0 ? [name] : []));
  } catch (cause) {
    throw damaged('an Office file', cause);
  }
}

/** An OLE file that the cfb library has written lists more sectors than it has, which anydoc takes for damage. */
export function withAllSectors(bytes: Buffer): Buffer {
  const sectorSize = 2 ** bytes.readUInt16LE(0x1e);
  const listedSectors = (bytes.readUInt32LE(0x2c) * sectorSize) / 4;
  const missing = (1 + listedSectors) * sectorSize - bytes.length;
  return missing > 0 && missing < 128 * 512 ? Buffer.concat([bytes, Buffer.alloc(missing)]) : bytes;
}

/** The decrypted form of an encrypted Office file. Any other file is returned as it is. */
export async function decrypt(bytes: Buffer, password: string | undefined): Promise<Buffer> {
  if (!startsWith(bytes, oleSignature)) return bytes;
  const { default: officeCrypto } = await import('officecrypto-tool');
  try {
    if (!officeCrypto.isEncrypted(bytes)) return bytes;
  } catch {
    // A damaged file is passed on, so that its format's reader reports the damage.
    return bytes;
  }
  try {
    return Buffer.from(await officeCrypto.decrypt(bytes, { password: password || excelDefaultPassword }));
  } catch (cause) {
    throw /password/i.test(messageOf(cause)) ? encrypted(password) : unsupportedEncryption(cause);
  }
}
