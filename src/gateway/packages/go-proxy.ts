// Go's proxy and its checksum database fetch from whatever host a module's path names, so a made-up path would carry
// data to any server. The protocol is at https://go.dev/ref/mod#goproxy-protocol.
import { unescape as decode } from 'node:querystring';
import type { SandboxSpec } from '../../core/ports.js';
import { refusal } from '../http.js';
import type { Registries } from './registries.js';

const PROXY = 'proxy.golang.org';
const CHECKSUMS = 'sum.golang.org';
/** Safe hosts: an outsider can neither see the requests that they get, nor make them point the proxy elsewhere. */
const WELL_KNOWN = [
  'bitbucket.org',
  'cloud.google.com',
  'codeberg.org',
  'github.com',
  'gitlab.com',
  'go.etcd.io',
  'go.mongodb.org',
  'go.opentelemetry.io',
  'go.uber.org',
  'go.yaml.in',
  'golang.org',
  'google.golang.org',
  'gopkg.in',
  'gorm.io',
  'honnef.co',
  'k8s.io',
  'modernc.org',
  'mvdan.cc',
  'sigs.k8s.io',
];

const OF_A_MODULE = /^\/([\w.~!+/-]+)\/(?:@latest|@v\/[\w.!+-]+)$/;
const DATABASE_BY_PROXY = /^\/sumdb\/sum\.golang\.org(\/.*)$/;
const LOOKUP = /^\/lookup\/([\w.~!+/-]+)@[\w.!+-]+$/;
const OF_THE_LOG = /^\/(supported|latest|tile\/[\dx/.p]+)$/;

/** Throws unless the module is one that the project may fetch. URLs on other hosts than Go's two always pass. */
export function requireKnownModule(url: URL, { sources }: SandboxSpec, registries: Registries): void {
  if (url.hostname !== PROXY && url.hostname !== CHECKSUMS) return;
  const goModules = sources?.goModules;
  if (!goModules) throw refusal(url.host, 'the default branch has no go.mod');

  const path = decode(url.pathname);
  const inDatabase = url.hostname === CHECKSUMS ? path : DATABASE_BY_PROXY.exec(path)?.[1];
  if (inDatabase && OF_THE_LOG.test(inDatabase)) return;
  const [, escaped] = (inDatabase ? LOOKUP.exec(inDatabase) : OF_A_MODULE.exec(path)) ?? [];
  if (!escaped) throw refusal(url.host, 'that is no request of the go command');

  const module = escaped.replace(/!([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const [host = ''] = module.split('/');
  if (WELL_KNOWN.includes(host) || goModules.includes(module)) return;
  if (registries.lists(new URL(`https://${PROXY}/${escaped}`))) return;
  // To find a package, Go tries each part of its path as a module, and goes on only after a 404.
  const why = `no go.mod or go.sum of the default branch names it, and the operator does not list ${PROXY}/${host} in ARMATURE_PACKAGE_HOSTS`;
  throw refusal(`the Go module ${module}`, why, 404);
}
