// Reads the workflows that a project's CI calls in other repositories of its GitHub, with no token.
import { LRUCache } from 'lru-cache';
import { messageOf } from '../../core/errors.js';
import type { ProjectFiles } from '../../core/toolchains/project-files.js';
import { type PublicMirrors, type Source, sourceOf } from '../../git/submodules.js';
import { UNREADABLE } from './submodules.js';

/** A run does not wait for a text that has only to be refreshed. */
const texts = new LRUCache<string, { text: string | undefined }, () => Promise<string | undefined>>({
  max: 500,
  ttl: 10 * 60_000,
  allowStale: true,
  noDeleteOnFetchRejection: true,
  fetchMethod: async (_key, _stale, { context }) => ({ text: await context() }),
});

export function sharedWorkflowsOf(project: Source, mirrors: PublicMirrors): ProjectFiles['readElsewhere'] {
  return async (name, ref, path) => {
    const source = sourceOf(`../../${name}`, project);
    if (!source) return undefined;
    const context = (): Promise<string | undefined> =>
      mirrors.fileAt(source, ref, path).catch((error: unknown) => {
        if (!UNREADABLE.test(messageOf(error))) throw error;
        return undefined;
      });
    return (await texts.fetch(`${source.cloneUrl} ${ref} ${path}`, { context }))?.text;
  };
}
