// Points a container's package managers at its gateway.
import type { PackageSources } from '../../core/package-sources.js';

/** These files are in memory, so that no snapshot keeps them. */
const AUTHORITY_FILE = '/dev/shm/armature-authority.pem';
const NPMRC = '/dev/shm/armature-npmrc';
const PROXIES = ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy', 'YARN_HTTPS_PROXY'];
const TRUST = [
  'CARGO_HTTP_CAINFO',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'NODE_EXTRA_CA_CERTS',
  'PIP_CERT',
  'REQUESTS_CA_BUNDLE',
  'SSL_CERT_FILE',
  'npm_config_cafile',
];

interface PackageAccess {
  env: Record<string, string>;
  /** Contents by path, which the relay writes in the container. */
  files: Record<string, string | Uint8Array>;
}

interface AccessOptions {
  gatewayUrl: string;
  /** The gateway's authority, in PEM. */
  certificate: string;
  npmRegistry: URL | undefined;
  sources: PackageSources | undefined;
}

export function packageAccess({ gatewayUrl, certificate, npmRegistry }: AccessOptions): PackageAccess {
  const all = (names: string[], value: string): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, value]));
  return {
    env: {
      ...all(PROXIES, gatewayUrl),
      ...all(['NO_PROXY', 'no_proxy'], 'localhost,127.0.0.1,::1,0.0.0.0'),
      ...all(TRUST, AUTHORITY_FILE),
      // An audit is a POST, which would be refused.
      ...all(['npm_config_audit', 'npm_config_update_notifier'], 'false'),
      // As a global file it yields to the project's own .npmrc, which a variable would not.
      ...(npmRegistry && { npm_config_globalconfig: NPMRC }),
    },
    files: { [AUTHORITY_FILE]: certificate, ...(npmRegistry && { [NPMRC]: `registry=${npmRegistry}\n` }) },
  };
}
