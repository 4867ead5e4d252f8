// What a project's sandboxes may download besides the usual registries. Only its default branch decides that.

export interface PackageSources {
  /** Only a Go project may reach Go's proxy: for well-known hosts, and for the modules that this lists. */
  goModules?: readonly string[] | undefined;
  /** Packagist keeps no files, so a project that uses Composer may have GitHub's archive of any public commit. */
  usesComposer?: boolean | undefined;
  /** URLs that count as if the operator had listed them. They never come from a repository. */
  listed?: readonly string[] | undefined;
  direct?: DirectSources | undefined;
}

export interface NamedRepository {
  /** Over HTTP or HTTPS, even if the manifest says SSH. */
  url: string;
  /** The commits, tags and branches that are named with it. */
  revisions: string[];
}

export interface NamedSources {
  repositories: NamedRepository[];
  /** URLs, with their queries. */
  files: string[];
}

export interface MirroredRepository {
  /** A bare repository on this worker. */
  directory: string;
  has(commit: string): Promise<boolean>;
}

/** Where a repository is after its redirects, and the addresses of that host that have been checked. */
export interface CheckedRemote {
  url: URL;
  addresses: string[];
}

/** Dependencies that come from no registry. Nothing is read or fetched until a sandbox asks for one. */
export interface DirectSources {
  /** The origin of the project's own GitHub, which may have a private address. */
  github: string | undefined;
  named(): Promise<NamedSources>;
  /** Fetches with no token. */
  mirror(repository: NamedRepository, remote: CheckedRemote): Promise<MirroredRepository>;
  /** Resolves to `undefined` unless the operator lets this project read that private repository. */
  mirrorPrivate(repository: NamedRepository): Promise<MirroredRepository | undefined>;
}

/** The same for all the ways to write one repository's URL. */
export function repositoryKey(url: string): string {
  const { host, pathname } = new URL(url);
  return `${host}${pathname.replace(/(\.git)?\/*$/, '')}`.toLowerCase();
}

export function isCommitId(revision: string): boolean {
  return /^[\da-f]{40}$/.test(revision);
}

export function namesOrigin({ repositories, files }: NamedSources, origin: string): boolean {
  return [...repositories.map(({ url }) => url), ...files].some((url) => url.startsWith(`${origin}/`));
}

/** Programs bypass a proxy for such an origin, so the sandbox needs its port to lead to the gateway. */
export function loopbackPortOf(origin: string): number | undefined {
  const [, port] = /^http:\/\/(?:localhost|127\.0\.0\.1):(\d+)$/.exec(origin) ?? [];
  return port ? Number(port) : undefined;
}
