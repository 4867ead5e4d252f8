// Points a container's package managers at its gateway.
import type { PackageSources } from '../../core/package-sources.js';
import { javaTrustStore } from './java-trust-store.js';

/** These files are in memory, so that no snapshot keeps them. */
const AUTHORITY_FILE = '/dev/shm/armature-authority.pem';
const NPMRC = '/dev/shm/armature-npmrc';
const JAVA_TRUST_STORE = '/dev/shm/armature-authority.jks';
const SSH = '/dev/shm/armature-ssh';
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

/**
 * Stands in for git's ssh, whose last two arguments are the host and the command. It gets the repository over HTTPS.
 * To rewrite URLs with `insteadOf` would also change the remotes that a project's own tests read back.
 */
const SSH_OVER_HTTPS = `
  shift $(($# - 2))
  case $2 in git-upload-pack*) ;; *) echo "Armature's gateway serves repositories read-only." >&2; exit 1 ;; esac
  path=\${2#*\\'} && path=\${path%\\'} && copy=$(mktemp -d) || exit
  trap 'rm -rf "$copy"' EXIT
  unset GIT_DIR GIT_WORK_TREE
  git clone --quiet --mirror "https://\${1#*@}/\${path#/}" "$copy" </dev/null >&2 &&
    git -c uploadpack.allowAnySHA1InWant=true upload-pack "$copy"
`;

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
      GIT_SSH_COMMAND: `sh ${SSH}`,
      GIT_SSH_VARIANT: 'ssh',
      // Cargo's own git would not run that.
      CARGO_NET_GIT_FETCH_WITH_CLI: 'true',
      JAVA_TOOL_OPTIONS: javaOptions(new URL(gatewayUrl)),
      // NuGet would wait for the hosts of revocation lists, which are refused.
      NUGET_CERT_REVOCATION_MODE: 'offline',
    },
    files: {
      [AUTHORITY_FILE]: certificate,
      [JAVA_TRUST_STORE]: javaTrustStore(certificate),
      [SSH]: SSH_OVER_HTTPS,
      ...(npmRegistry && { [NPMRC]: `registry=${npmRegistry}\n` }),
    },
  };
}

/** The JVM ignores the proxy variables. Every JVM reads these options, so wrappers and daemons get them too. */
function javaOptions({ hostname, port }: URL): string {
  const properties = {
    'http.proxyHost': hostname,
    'http.proxyPort': port,
    'https.proxyHost': hostname,
    'https.proxyPort': port,
    'javax.net.ssl.trustStore': JAVA_TRUST_STORE,
    // Without these, the transports of Maven 3.9 and Maven 4 ignore the rest.
    'aether.connector.http.useSystemProperties': true,
    'aether.transport.apache.useSystemProperties': true,
  };
  return Object.entries(properties)
    .map(([name, value]) => `-D${name}=${value}`)
    .join(' ');
}
