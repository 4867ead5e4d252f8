// What one viewer may read of the work. Every read of an item starts from `list` or `find`, which check access.
import type { Redis } from 'ioredis';
import { type Ref, type RepoName, refOf, repoOf } from '../../core/refs.js';
import type { FilePath } from '../../core/run.js';
import type { EpicNode, Lane } from '../../core/views/overview.js';
import { Files } from '../../store/files.js';
import { type LanePage, Overview, type StoredSummary } from '../../store/overview.js';
import { Spend } from '../../store/spend.js';
import { type ThreadHistory, Threads } from '../../store/threads.js';
import { maySee, type Viewer } from './viewers.js';

/** A node of an epic, with its summary if Armature has picked it up. */
export type EpicChild = EpicNode & { summary?: StoredSummary };

export interface FoundItem {
  summary: StoredSummary;
  members: EpicChild[];
  /** Nodes of the epic in repositories that the viewer may not see. The thread mentions them, so it is hidden too. */
  withheld: number;
}

export class Items {
  private readonly overview: Overview;
  private readonly threads: Threads;
  private readonly files: Files;
  private readonly spend: Spend;

  constructor(
    redis: Redis,
    private readonly viewer: Viewer,
  ) {
    this.overview = new Overview(redis);
    this.threads = new Threads(redis);
    this.files = new Files(redis);
    this.spend = new Spend(redis);
  }

  async list(lane: Lane, offset: number, limit: number): Promise<LanePage> {
    const { total, items } = await this.overview.list(await this.repositories(), lane, offset, limit);
    return { total, items: await this.withSpend(items) };
  }

  /** People type a repository's name in any case. */
  async find(name: string, number: number): Promise<FoundItem | undefined> {
    const repo = (await this.repositories()).find((each) => each.toLowerCase() === name.toLowerCase());
    const [summary] = repo ? await this.read([refOf(repo, number)]) : [];
    if (!summary) return undefined;
    const all = summary.epic?.nodes ?? [];
    const isVisible = (ref: Ref): boolean => maySee(this.viewer, repoOf(ref));
    const nodes = all
      .filter(({ ref }) => isVisible(ref))
      .map((node) => ({ ...node, blockers: node.blockers.filter(isVisible) }));
    const summaries = new Map((await this.read(nodes.map(({ ref }) => ref))).map((each) => [each.ref, each]));
    return {
      summary: { ...summary, epic: summary.epic && { nodes, mergeOrder: summary.epic.mergeOrder.filter(isVisible) } },
      members: nodes.map((node) => ({ ...node, summary: summaries.get(node.ref) })),
      withheld: all.length - nodes.length,
    };
  }

  async history({ summary, withheld }: FoundItem): Promise<ThreadHistory> {
    return withheld > 0 ? { entries: [], outcomes: [] } : this.threads.history(summary.ref, summary.attempt);
  }

  async transcript({ summary, withheld }: FoundItem, last?: number): Promise<string[]> {
    return withheld > 0 ? [] : this.threads.transcript(summary.ref, summary.attempt, last);
  }

  async file(path: FilePath): Promise<Buffer | undefined> {
    const file = await this.files.read(path);
    return file && maySee(this.viewer, file.repo) ? file.content : undefined;
  }

  private async repositories(): Promise<RepoName[]> {
    return (await this.overview.repositories()).filter((repo) => maySee(this.viewer, repo));
  }

  private async read(refs: Ref[]): Promise<StoredSummary[]> {
    return this.withSpend([...(await this.overview.read(refs)).values()]);
  }

  /** A summary has the spend as of the last pass, and a run spends more between passes. */
  private async withSpend(summaries: StoredSummary[]): Promise<StoredSummary[]> {
    const spent = await this.spend.spent(summaries.map(({ ref }) => ref));
    return summaries.map((each) => ({ ...each, spentUsd: Math.max(each.spentUsd, spent.get(each.ref) ?? 0) }));
  }
}
