// The gateway reads package requests, so it terminates TLS itself, under an authority that only sandboxes trust.
// @peculiar/x509 needs this polyfill to be loaded first.
import 'reflect-metadata';
import { KeyObject, subtle, type webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';

const DAY_MS = 24 * 3_600_000;
const LIFETIME_DAYS = 3650;
const AUTHORITY = 'CN=Armature gateway';
const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** A certificate authority. Its keys are never stored, so it ends with the process. */
export class Authority {
  readonly #keys = generateKeys();
  /** In PEM. */
  readonly certificate = this.#keys.then(({ publicKey }) =>
    this.#sign(AUTHORITY, publicKey, [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ]),
  );

  /** Returns a TLS server's certificate and key, in PEM, for a host name or an IP address. */
  async issue(host: string): Promise<{ cert: string; key: string }> {
    const { publicKey, privateKey } = await generateKeys();
    const cert = await this.#sign('CN=Package registry', publicKey, [
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension([{ type: isIP(host) ? 'ip' : 'dns', value: host }]),
    ]);
    return { cert, key: KeyObject.from(privateKey).export({ type: 'pkcs8', format: 'pem' }).toString() };
  }

  async #sign(subject: string, publicKey: webcrypto.CryptoKey, extensions: x509.Extension[]): Promise<string> {
    const own = await this.#keys;
    const certificate = await x509.X509CertificateGenerator.create({
      subject,
      issuer: AUTHORITY,
      publicKey,
      signingKey: own.privateKey,
      signingAlgorithm: ALGORITHM,
      notBefore: new Date(Date.now() - DAY_MS),
      notAfter: new Date(Date.now() + LIFETIME_DAYS * DAY_MS),
      extensions: [
        ...extensions,
        // Python's strict checks require both key identifiers.
        await x509.SubjectKeyIdentifierExtension.create(publicKey),
        await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
      ],
    });
    return certificate.toString('pem');
  }
}

function generateKeys(): Promise<webcrypto.CryptoKeyPair> {
  return subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
}
