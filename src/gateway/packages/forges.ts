// The URLs at which package managers download a git dependency instead of cloning it.
import type { NamedRepository } from '../../core/package-sources.js';

const TEMPLATES: Record<string, string[]> = {
  'github.com': [
    // npm, pnpm and Yarn 1
    'https://codeload.github.com/{name}/tar.gz/{revision}',
    // Yarn 4
    'https://github.com/{name}/archive/{revision}.tar.gz',
    // Bun
    'https://api.github.com/repos/{name}/tarball/{revision}',
    // Yarn 1 and uv read the manifest first.
    'https://raw.githubusercontent.com/{name}/{revision}/package.json',
    'https://raw.githubusercontent.com/{name}/{revision}/pyproject.toml',
  ],
  'gitlab.com': ['https://gitlab.com/api/v4/projects/{escaped name}/repository/archive.tar.gz?sha={revision}'],
  'bitbucket.org': ['https://bitbucket.org/{name}/get/{revision}.tar.gz'],
};

/** Packagist's metadata points to these. */
export const COMPOSER_ARCHIVE = /^https:\/\/api\.github\.com\/repos\/[\w-]+\/[\w.-]+\/zipball\/[\da-f]{40}$/;

/** The gateway answers TLS for these whatever the project names, so that a refusal can say which repository it was. */
export const FORGE_ORIGINS = Object.entries(TEMPLATES).flatMap(([host, templates]) =>
  [`https://${host}`, ...templates].map((url) => new URL(url).origin),
);

export interface Download {
  revision: string;
  /** Built from the repository's own URL, so that not even the case of a letter is the sandbox's choice. */
  url: URL;
}

/** Recognises a request for one revision of this repository. */
export function downloadOf({ href }: URL, repository: NamedRepository): Download | undefined {
  const { host, pathname } = new URL(repository.url);
  const name = pathname.slice(1).replace(/(\.git)?\/*$/, '');
  for (const template of Object.hasOwn(TEMPLATES, host) ? (TEMPLATES[host] ?? []) : []) {
    const filled = template.replace('{name}', name).replace('{escaped name}', encodeURIComponent(name));
    const [before = '', after = ''] = filled.split('{revision}');
    if (!href.toLowerCase().startsWith(before.toLowerCase()) || !href.endsWith(after)) continue;
    const revision = href.slice(before.length, href.length - after.length);
    return { revision, url: new URL(before + revision + after) };
  }
  return undefined;
}
