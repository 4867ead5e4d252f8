import type { Redis } from 'ioredis';
import { digestOf } from '../core/digest.js';
import type { Repository } from '../core/facts.js';
import type { RepoName } from '../core/refs.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

/** What sweeps have seen, so that they act only on what has changed. */
export class ChangeDetector {
  constructor(
    private readonly redis: Redis,
    /** When this changes, all is news again. */
    private readonly era: string,
    /** And so is anything after this long. */
    private readonly keepMs: number,
  ) {}

  /**
   * Acts on the things that look different. A change is news twice running, because GitHub's times are only to the
   * second and its reads can lag. Nothing counts as seen until `act` has succeeded.
   */
  async onNews<Thing>(
    things: Thing[],
    describe: (thing: Thing) => { name: string; look: unknown },
    act: (news: Thing[]) => Promise<unknown>,
  ): Promise<void> {
    const sightings = await Promise.all(
      things.map(async (thing) => {
        const { name, look } = describe(thing);
        const [key, once] = [keyOf('sighting', name), digestOf(this.era, look)];
        const [last, twice] = [await this.redis.get(key), `${once} twice`];
        return last === twice ? [] : { thing, key, seen: last === once ? twice : once };
      }),
    );
    const news = sightings.flat();
    if (news.length === 0) return;
    await act(news.map(({ thing }) => thing));
    await Promise.all(news.map(({ key, seen }) => this.redis.set(key, seen, 'PX', this.keepMs)));
  }

  async keepRepository(repository: Repository): Promise<void> {
    await this.redis.set(keyOf('repository', repository.name), JSON.stringify(repository), 'EX', RETENTION_SECONDS);
  }

  async repository(name: RepoName): Promise<Repository | undefined> {
    const json = await this.redis.get(keyOf('repository', name));
    return json === null ? undefined : JSON.parse(json);
  }
}
