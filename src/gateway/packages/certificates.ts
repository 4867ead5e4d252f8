// The gateway reads package requests, so it answers TLS itself, under an authority that only sandboxes trust.
// Node signs but does not write certificates. Their layout: https://www.rfc-editor.org/rfc/rfc5280#section-4.1
import { createHash, generateKeyPairSync, type KeyObject, randomBytes, sign, X509Certificate } from 'node:crypto';
import ipaddr from 'ipaddr.js';

const DAY_MS = 24 * 3_600_000;
const LIFETIME_DAYS = 3650;
const AUTHORITY = 'Armature gateway';

const sequence = (...parts: Buffer[]): Buffer => der(0x30, ...parts);
const octets = (bytes: Buffer): Buffer => der(0x04, bytes);
const hex = (digits: string): Buffer => Buffer.from(digits, 'hex');
const oid = (digits: string): Buffer => der(0x06, hex(digits));

const TRUE = der(0x01, hex('ff'));
const VERSION_3 = der(0xa0, der(0x02, hex('02')));
const ECDSA_WITH_SHA256 = sequence(oid('2a8648ce3d040302'));
const COMMON_NAME = oid('550403');
const SUBJECT_KEY_ID = oid('551d0e');
const AUTHORITY_KEY_ID = oid('551d23');
const ALTERNATIVE_NAME = oid('551d11');
const IS_AUTHORITY = sequence(oid('551d13'), TRUE, octets(sequence(TRUE)));
const SIGNS_CERTIFICATES = sequence(oid('551d0f'), TRUE, octets(der(0x03, hex('0204'))));
const SERVES_TLS = sequence(oid('551d25'), octets(sequence(oid('2b06010505070301'))));

/** Its keys are never stored: they end with the process. */
export class Authority {
  readonly #own = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  readonly #server = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  /** In PEM. */
  readonly certificate = this.#sign(AUTHORITY, this.#own.publicKey, [IS_AUTHORITY, SIGNS_CERTIFICATES]);

  /** What a TLS server needs to answer for a name or an address. */
  issue(host: string): { cert: string; key: string } {
    const name = ipaddr.isValid(host)
      ? der(0x87, Buffer.from(ipaddr.parse(host).toByteArray()))
      : der(0x82, Buffer.from(host));
    const extensions = [SERVES_TLS, sequence(ALTERNATIVE_NAME, octets(sequence(name)))];
    return {
      cert: this.#sign('Package registry', this.#server.publicKey, extensions),
      key: this.#server.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    };
  }

  #sign(subject: string, key: KeyObject, extensions: Buffer[]): string {
    // Python's strict checks want both key ids.
    const keyIds = [
      sequence(SUBJECT_KEY_ID, octets(octets(idOf(key)))),
      sequence(AUTHORITY_KEY_ID, octets(sequence(der(0x80, idOf(this.#own.publicKey))))),
    ];
    const signed = sequence(
      VERSION_3,
      der(0x02, hex('01'), randomBytes(15)),
      ECDSA_WITH_SHA256,
      nameOf(AUTHORITY),
      sequence(daysFromNow(-1), daysFromNow(LIFETIME_DAYS)),
      nameOf(subject),
      key.export({ type: 'spki', format: 'der' }),
      der(0xa3, sequence(...extensions, ...keyIds)),
    );
    const signature = der(0x03, hex('00'), sign('sha256', signed, this.#own.privateKey));
    return new X509Certificate(sequence(signed, ECDSA_WITH_SHA256, signature)).toString();
  }
}

function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const { length } = content;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), content]);
}

function nameOf(commonName: string): Buffer {
  return sequence(der(0x31, sequence(COMMON_NAME, der(0x0c, Buffer.from(commonName)))));
}

function idOf(key: KeyObject): Buffer {
  return createHash('sha1')
    .update(key.export({ type: 'spki', format: 'der' }))
    .digest();
}

function daysFromNow(days: number): Buffer {
  const digits = new Date(Date.now() + days * DAY_MS).toISOString().replace(/\D/g, '');
  return der(0x17, Buffer.from(`${digits.slice(2, 14)}Z`));
}
