// Each ecosystem writes versions in its own way. Here they all become npm's ranges.
import semver from 'semver';
import type { ToolRequest } from '../environment.js';
import { TOOLS } from './tools.js';

const MAX_LENGTH = 100;
const NODE_LTS = [
  'argon',
  'boron',
  'carbon',
  'dubnium',
  'erbium',
  'fermium',
  'gallium',
  'hydrogen',
  'iron',
  'jod',
  'krypton',
];

/** Returns `undefined` for a word that names no version, such as `stable`. */
export function rangeOf(tool: string, written: string): string | undefined {
  const text = written.trim().toLowerCase().slice(0, MAX_LENGTH);
  const lts = NODE_LTS.indexOf(text.replace(/^lts\//, ''));
  if (lts >= 0) return String(4 + 2 * lts);
  if (tool === 'node' && /^(lts\/\*|lts|latest|current|node)$/.test(text)) return TOOLS.node?.usual;
  if (tool === 'java') return /^(?:[a-z-]+(?:64-)?)?(?:1\.)?(\d+)/.exec(text)?.[1];

  const range = text
    .replace(/^(?:v|go|ruby-|python-?)(?=\d)/, '')
    .replace(/(?<=\d)-[a-z][\w.-]*$/, '')
    .replace(/!=\s*[\d.*]+/g, '')
    // Python's `~=3.9` and Ruby's `~> 3.2` let the last part that is written grow.
    .replace(/~[=>]\s*(\d+\.\d+)(?![.\d])/g, '^$1')
    .replace(/~[=>]/g, '~')
    .replace(/==+/g, '')
    .replace(/\|+/g, '||')
    .replace(/,/g, ' ')
    .trim();
  return /\d/.test(range) && semver.validRange(range) ? range : undefined;
}

/** Whether a version that is at hand already will do. */
export function satisfies(version: string, { version: wanted = '*', requires = '*' }: ToolRequest): boolean {
  return semver.satisfies(version, wanted) && semver.satisfies(version, requires);
}

/**
 * The latest version that the request names, or else the nearest that satisfies the project. A project that gives
 * no range is taken to work with any release of the major version that it names.
 */
export function chooseVersion(request: ToolRequest, available: string[]): string | undefined {
  const releases = available
    .filter((text) => /^\d+(\.\d+)*$/.test(text))
    .flatMap((text) => {
      const version = semver.coerce(text, { loose: true });
      return version && semver.satisfies(version, request.requires ?? '*') ? [{ text, version }] : [];
    })
    .sort((one, other) => one.version.compare(other.version));
  const wanted = request.version ?? TOOLS[request.name]?.usual ?? '*';
  const named = releases.findLast(({ version }) => semver.satisfies(version, wanted));
  const floor = semver.minVersion(wanted);
  if (named || !floor) return named?.text;

  const sameMajor = releases.filter(({ version }) => version.major === floor.major);
  const near = sameMajor.length > 0 || (request.version && !request.requires) ? sameMajor : releases;
  return (near.find(({ version }) => version.compare(floor) > 0) ?? near.at(-1))?.text;
}

/** How far a version of a CI matrix is from the one preferred. Of two as far, the older is nearer. */
export function distanceFrom(preferred: string | undefined, range: string | undefined): number {
  const UNNAMED = 1e6;
  const version = range && semver.minVersion(range);
  if (!version) return UNNAMED;
  const rank = ({ major, minor }: semver.SemVer): number => major * 100 + minor;
  const target = preferred && semver.minVersion(preferred);
  if (!target) return UNNAMED - rank(version);
  if (semver.intersects(preferred, range)) return 0;
  const ahead = rank(version) - rank(target);
  return 2 * Math.abs(ahead) + (ahead >= 0 ? 1 : 0);
}
