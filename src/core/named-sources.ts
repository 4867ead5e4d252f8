// Finds the git repositories and files that a project's manifests and lock files name.
import pMap from 'p-map';
import { MANIFEST_KINDS, type ManifestKind } from './manifest-sources.js';
import { type NamedRepository, type NamedSources, repositoryKey } from './package-sources.js';
import type { ProjectFiles } from './toolchains/project-files.js';

/** A repository with its revisions, or else a file. */
type Mention = NamedRepository | string;

const FORGES: Record<string, string> = { github: 'github.com', gitlab: 'gitlab.com', bitbucket: 'bitbucket.org' };
const SHORTHAND = /^(?:(github|gitlab|bitbucket):)?(\w[\w.-]*\/[\w.-]+(?:#.*)?)$/;
/** `ssh://git@host:22/path`, `git://host/path` or `git@host:path`. */
const NOT_HTTP = /^(?:(?:ssh|git):\/\/(?:[\w.-]+@)?|[\w.-]+@)([\w.-]+)(?::\d+\/|[:/])(.+)$/;
const ON_A_FORGE = /^https:\/\/(github\.com|gitlab\.com|bitbucket\.org)\/[\w.-]+\/[\w.-]+\/?$/;
const COMMIT_IDS = /\b[\da-f]{40}\b/g;
const PLAIN_REVISION = /^\w[\w.+/-]*$/;

export async function namedSourcesOf({ paths, read }: ProjectFiles): Promise<NamedSources> {
  const manifests = MANIFEST_KINDS.flatMap((kind) =>
    paths.filter((path) => kind.paths.test(path) && !path.includes('node_modules/')).map((path) => ({ kind, path })),
  );
  const mentions = await pMap(manifests, async ({ kind, path }) => mentionsIn((await read(path)) ?? '', kind), {
    concurrency: 8,
  });

  const files = new Set<string>();
  const repositories = new Map<string, NamedRepository>();
  for (const mention of mentions.flat()) {
    if (typeof mention === 'string') {
      files.add(mention);
      continue;
    }
    const key = repositoryKey(mention.url);
    const { url, revisions } = repositories.get(key) ?? mention;
    repositories.set(key, { url, revisions: [...new Set([...revisions, ...mention.revisions])] });
  }
  return { repositories: [...repositories.values()], files: [...files] };
}

function mentionsIn(whole: string, { within, patterns }: ManifestKind): Mention[] {
  const text = within ? (whole.match(within) ?? []).join('\n') : whole;
  return patterns.flatMap((pattern) => [...text.matchAll(pattern)].flatMap((match) => mentionOf(match) ?? []));
}

function mentionOf({ 0: context, groups: { git, spec = '' } = {} }: RegExpExecArray): Mention | undefined {
  // JSON may escape a slash, and Java's properties a colon.
  const written = (git ?? spec).replaceAll('\\', '');
  const overHttp = asHttp(written.replace(/^git\+/, ''));
  const url = URL.parse(overHttp);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  // The origin leaves out any credentials.
  const page = url.origin + url.pathname;
  if (!git && overHttp === written && !page.endsWith('.git') && !ON_A_FORGE.test(page)) return page + url.search;

  // pip writes the revision after `@`, and npm after `#`.
  const [path, revision = url.hash.slice(1)] = url.pathname.split('@');
  const revisions = [...(context.match(COMMIT_IDS) ?? []), ...(PLAIN_REVISION.test(revision) ? [revision] : [])];
  return { url: url.origin + path, revisions };
}

function asHttp(location: string): string {
  const [, forge = 'github', name] = SHORTHAND.exec(location) ?? [];
  return name ? `https://${FORGES[forge]}/${name}` : location.replace(NOT_HTTP, 'https://$1/$2');
}
