// The JVM reads no PEM file. JKS is the one format that every version reads, and it is too small to need a library.
import { createHash, X509Certificate } from 'node:crypto';

const MAGIC = 0xfeedfeed;
const VERSION = 2;
const TRUSTED_CERTIFICATE = 2;
/** The JDK's own. A JVM that is given no password skips the checksum, but some tools try this one. */
const PASSWORD = 'changeit';

/** A trust store that holds one certificate, which is given in PEM. */
export function javaTrustStore(certificate: string): Buffer {
  const { raw } = new X509Certificate(certificate);
  const created = Buffer.alloc(8);
  const entry = [int32(TRUSTED_CERTIFICATE), text('armature'), created, text('X.509'), int32(raw.length), raw];
  const body = Buffer.concat([int32(MAGIC), int32(VERSION), int32(1), ...entry]);
  const checksum = createHash('sha1').update(Buffer.from(PASSWORD, 'utf16le').swap16()).update('Mighty Aphrodite');
  return Buffer.concat([body, checksum.update(body).digest()]);
}

function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function text(ascii: string): Buffer {
  return Buffer.concat([Buffer.from([0, ascii.length]), Buffer.from(ascii)]);
}
