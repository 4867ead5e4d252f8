// The images that Armature makes as it works: snapshots, tools, and projects' images with its own layer.
// Any can be made again.
import type Docker from 'dockerode';
import { tolerate } from './engine.js';

const OWNER = 'armature.owner';
const PARENT_BYTES = 'armature.parent-bytes';
/** This also limits how stale a snapshot's unpinned dependencies can get. */
const MAX_AGE_MS = 7 * 24 * 3_600_000;

/** The label of an image that cannot get stale, and so is removed only to make room. */
export const TIMELESS = { 'armature.timeless': 'true' };

export interface CacheLimits {
  /** Workers may share an engine. Each keeps the images that it made within its own limit. */
  owner: string;
  maxBytes: number;
}

export class ImageCache {
  /** The engine does not record when an image was last used. */
  readonly #usedAt = new Map<string, number>();

  constructor(private readonly limits: CacheLimits) {}

  async labelsOver(docker: Docker, parent: string): Promise<Record<string, string>> {
    // The size comes from the list, as in `trim`, because with containerd's store `inspect` gives a smaller one.
    const listed = (await docker.listImages({ all: true })).find(
      ({ Id, RepoTags }) => Id === parent || RepoTags?.includes(parent),
    );
    return { [OWNER]: this.limits.owner, [PARENT_BYTES]: String(listed?.Size ?? 0) };
  }

  use(tag: string): void {
    this.#usedAt.set(tag, Date.now());
  }

  /** Removes those that are too old, and the least recently used past the size limit. The latest always fits. */
  async trim(docker: Docker): Promise<void> {
    const listed = await docker.listImages({ filters: { label: [OWNER] } });
    const images = listed
      .map(({ Id, RepoTags, Created, Size, Labels }) => {
        const name = RepoTags?.find((tag) => tag.startsWith('armature-')) ?? Id;
        const madeAt = Created * 1000;
        const bytes = Labels[OWNER] === this.limits.owner ? Size - Number(Labels[PARENT_BYTES]) : 0;
        const isStale = !Labels['armature.timeless'] && Date.now() - madeAt >= MAX_AGE_MS;
        return { name, isStale, bytes, usedAt: this.#usedAt.get(name) ?? madeAt };
      })
      .sort((one, other) => other.usedAt - one.usedAt);

    let total = 0;
    for (const { name, isStale, bytes } of images) {
      const fits = total === 0 || bytes === 0 || total + bytes <= this.limits.maxBytes;
      if (fits && !isStale) total += bytes;
      else {
        // 409 means that a sandbox is using it.
        await docker.getImage(name).remove().catch(tolerate(404, 409));
        this.#usedAt.delete(name);
      }
    }
  }
}
