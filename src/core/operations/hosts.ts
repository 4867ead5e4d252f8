/** Where people and git reach the GitHub that has its API at `apiUrl`. */
export function webHostOf(apiUrl: string): string {
  return new URL(apiUrl).host.replace(/^api\.(?=github\.com$|[\w-]+\.ghe\.com$)/, '');
}

/** The host whose `gh` login may be sent to `apiUrl`. To `gh`, every name under github.com is github.com. */
export function loginHostOf(apiUrl: string): string | undefined {
  const { protocol, hostname } = new URL(apiUrl);
  const isLookalike = /(^|\.)github\.com\.?$/.test(hostname) && new URL(apiUrl).host !== 'api.github.com';
  return protocol === 'https:' && !isLookalike ? webHostOf(apiUrl) : undefined;
}

/** The `owner/name` in a git remote, in URL or scp form, if it is on this GitHub. */
export function repositoryInRemote(remote: string, apiUrl: string): string | undefined {
  const [, host, name] = /^(?:\w+:\/\/)?(?:[^/]*@)?([^/:]+)(?::\d+(?=\/))?[:/](.+?)(?:\.git)?\/?$/.exec(remote) ?? [];
  return host?.toLowerCase() === webHostOf(apiUrl).replace(/:\d+$/, '') ? name : undefined;
}
