// The planner's caller in miniature: it applies each answer, and stands in for the agents and for verification.
// Work is lines added to files. Every line is unique, so it is plain whose work a commit holds.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Ref } from '../../src/core/refs.js';
import type {
  Layout,
  Placement,
  StackItem,
  StackPosition,
  StackQuestion,
  UnpushedChange,
} from '../../src/core/stack-layout.js';
import { createMirrors, type Mirror } from '../../src/git/mirror.js';
import { planStacks } from '../../src/stack/plan.js';
import { ARMATURE, type Files, Repository } from '../git/repository.js';
import { Hub, type Method } from './hub.js';

/** One commit, which appends `line` to `file`, or puts it first. */
export interface Edit {
  file: string;
  line: string;
  first?: boolean;
}

export interface Item {
  ref: Ref;
  name: string;
  branch: string;
  blockers: Item[];
  edits: Edit[];
  place?: StackPosition;
  draft?: UnpushedChange;
  run?: { activity: 'running' | 'verifying'; finish: () => UnpushedChange };
  /** The pull request that a person closed, and then asked to try again. */
  retried?: Ref;
  stopped?: boolean;
}

export class World {
  readonly directory = mkdtempSync(join(tmpdir(), 'armature-stack-'));
  readonly hub = new Hub(this.directory, { 'shared.txt': 'one\ntwo\nthree\n' });
  readonly items: Item[] = [];
  readonly verifiedTrees = new Set<string>();
  readonly counts = { verifies: 0, resolves: 0, pushes: 0 };
  readonly #files = new Map<string, Map<string, string[]>>();
  collisions: StackQuestion['collisions'] = 'resolve';
  layout: Layout = { placements: new Map(), pushes: [] };
  afterWrite = () => {};
  mirror!: Mirror;
  local!: Repository;

  static async create() {
    const world = new World();
    world.mirror = await world.openMirror('mirrors');
    world.local = new Repository(world.mirror.directory);
    return world;
  }

  openMirror(name: string) {
    const mirrors = createMirrors({ directory: join(this.directory, name), identity: async () => ARMATURE });
    return mirrors.open({ name: 'acme/shop', cloneUrl: this.hub.repository.directory, token: async () => 'unused' });
  }

  remove() {
    rmSync(this.directory, { recursive: true, force: true });
  }

  add(name: string, blockers: Item[] = [], edits: Edit[] = [{ file: `${name}.txt`, line: name }]) {
    const number = this.items.length + 1;
    const item: Item = {
      ref: `acme/shop#${number}`,
      name,
      branch: `armature/issue-${number}-${name}`,
      blockers,
      edits,
    };
    this.items.push(item);
    return item;
  }

  pullRequestsOf(item: Item) {
    return this.hub.pullRequests.filter(({ headBranch }) => headBranch === item.branch);
  }

  pullRequestOf(item: Item) {
    return this.pullRequestsOf(item).at(-1)!;
  }

  placementOf(item: Item) {
    return this.layout.placements.get(item.ref)!;
  }

  /** What a reviewer sees of an item. */
  shown(item: Item) {
    const pullRequest = this.pullRequestOf(item);
    const on = this.items.find(({ branch }) => branch === pullRequest.baseBranch)?.name ?? pullRequest.baseBranch;
    return pullRequest.state === 'open' ? `on ${on}: ${this.hub.diff(pullRequest).join(' ')}` : pullRequest.state;
  }

  merge(item: Item, method: Method) {
    if (!this.hub.merge(this.pullRequestOf(item), method)) throw new Error(`${item.name} cannot be merged`);
  }

  isRejected(item: Item) {
    const pullRequest = this.pullRequestOf(item);
    return pullRequest?.state === 'closed' && !pullRequest.closedWithItsBase && item.retried !== pullRequest.ref;
  }

  retry(item: Item) {
    item.retried = this.pullRequestOf(item).ref;
  }

  question(): StackQuestion {
    const isHeld = (item: Item) => item.stopped || this.isRejected(item) || item.blockers.some(isHeld);
    const mayStart = (item: Item) => !isHeld(item) && item.blockers.every((blocker) => this.pullRequestOf(blocker));
    const isBegun = (item: Item) => item.place || this.hub.tips.has(item.branch);
    const items = this.items
      .filter((item) => isBegun(item) || mayStart(item))
      .map(
        (item): StackItem => ({
          ...{ ref: item.ref, branch: item.branch, epic: 'acme/shop#999', place: item.place, unpushed: item.draft },
          blockers: item.blockers.map(({ ref }) => ref),
          pullRequest: this.pullRequestOf(item),
          formerPullRequests: this.pullRequestsOf(item).slice(0, -1),
          activity: isHeld(item) ? 'paused' : (item.run?.activity ?? (isBegun(item) ? 'idle' : 'starting')),
        }),
      );
    return { defaultBranch: 'main', collisions: this.collisions, items: structuredClone(items) };
  }

  /** `survives` is asked before each write, and may act as a person meanwhile. Answers how many writes there were. */
  async pass(survives: () => boolean = () => true) {
    this.layout = await planStacks(this.mirror, this.question(), this.hub.tips.get('main'));
    const placed = this.items.filter((item) => this.placementOf(item));
    const writes = [
      ...placed.flatMap((item) => this.#prepare(item, this.placementOf(item))),
      ...(this.layout.pushes.length > 0 ? [() => this.#push()] : []),
      ...placed.flatMap((item) => this.#follow(item, this.placementOf(item))),
    ];
    for (const write of writes) {
      if (!survives()) break;
      await write();
      this.afterWrite();
    }
    return writes.length;
  }

  finish(item: Item) {
    item.draft = item.run!.finish();
    item.run = undefined;
    this.verifiedTrees.add(this.local.git('rev-parse', `${item.draft.head}^{tree}`));
  }

  /** Passes, and finishes every run, until nothing is left to do. */
  async settle() {
    for (let round = 0; round < 60; round++) {
      const writes = await this.pass();
      const running = this.items.filter(({ run }) => run);
      if (writes === 0 && running.length === 0) return;
      for (const item of running) this.finish(item);
    }
    throw new Error(`It never settles: ${JSON.stringify([...this.layout.placements])}`);
  }

  /** Starts an agent on review feedback. */
  revise(item: Item, edit: Edit) {
    const { change } = this.placementOf(item) as Placement & { kind: 'settled' };
    const finish = () => this.#draft(change.base, this.#write(change.head, [edit]), change.head);
    item.run = { activity: 'running', finish };
  }

  filesAt(commit: string, repository = this.hub.repository) {
    if (!this.#files.has(commit)) {
      const files = new Map<string, string[]>();
      for (const match of repository.git('grep', '', commit).split('\n')) {
        const [, file, line] = match.split(':');
        files.set(file, [...(files.get(file) ?? []), line]);
      }
      this.#files.set(commit, files);
    }
    return this.#files.get(commit)!;
  }

  linesAt(commit: string, repository = this.hub.repository) {
    return [...this.filesAt(commit, repository).values()].flat();
  }

  edited(commit: string, edits: Edit[], repository = this.hub.repository): Files {
    const files = new Map(this.filesAt(commit, repository));
    for (const { file, line, first } of edits) {
      const lines = files.get(file) ?? [];
      if (!lines.includes(line)) files.set(file, first ? [line, ...lines] : [...lines, line]);
    }
    return Object.fromEntries(edits.map(({ file }) => [file, `${files.get(file)!.join('\n')}\n`]));
  }

  #prepare(item: Item, placement: Placement) {
    const writes: (() => unknown)[] = [];
    const pullRequest = this.pullRequestOf(item);
    if (item.place && item.place.parent !== placement.parent) {
      writes.push(() => Object.assign(item.place!, { parent: placement.parent }));
    }
    if (pullRequest?.state !== 'open' || !('target' in placement)) return writes;
    if (this.hub.hasDrafts && !pullRequest.draft && (placement.target !== 'main' || placement.showsOthers)) {
      writes.push(() => Object.assign(pullRequest, { draft: true }));
    }
    if (placement.target !== pullRequest.baseBranch) {
      writes.push(() => pullRequest.state === 'open' && this.hub.retarget(pullRequest, placement.target));
    }
    return writes;
  }

  async #push() {
    for (const { branch, to } of this.layout.pushes) {
      if (!this.verifiedTrees.has(this.local.git('rev-parse', `${to}^{tree}`)))
        throw new Error(`${branch} is unverified`);
    }
    await this.mirror.push(this.layout.pushes);
    this.counts.pushes += this.layout.pushes.length;
    for (const { branch, to } of this.layout.pushes) this.hub.moved(branch, to);
  }

  #follow(item: Item, placement: Placement): (() => unknown)[] {
    const run = (finish: () => UnpushedChange) => {
      item.run = { activity: 'running', finish };
    };
    switch (placement.kind) {
      case 'start': {
        const { base, parent } = placement;
        return [
          () => {
            item.place = { parent, base };
            run(() => this.#draft(base, this.#write(base, item.edits)));
          },
        ];
      }
      case 'verify':
        return [
          () => {
            this.counts.verifies++;
            item.draft = placement.unpushed;
            item.run = { activity: 'verifying', finish: () => ({ ...placement.unpushed, verified: true }) };
          },
        ];
      case 'conflict':
        return [() => run(() => this.#resolve(placement))];
      case 'collision':
        return [() => Object.assign(item, { stopped: true })];
      case 'settled':
        return this.#publish(item, placement);
      default:
        return [];
    }
  }

  #publish(item: Item, placement: Placement & { kind: 'settled' }) {
    const { parent, target, showsOthers, change, tree, verified } = placement;
    const writes: (() => unknown)[] = [];
    const isOpen = this.pullRequestOf(item)?.state === 'open';
    const place = { ...item.place, parent, base: change.base, ...(verified ? { head: change.head, tree } : {}) };
    if (!isOpen) writes.push(() => this.hub.openPullRequest(item.branch, target));
    if (item.draft || JSON.stringify(place) !== JSON.stringify(item.place)) {
      writes.push(() => Object.assign(item, { place, draft: undefined, run: undefined }));
    }
    if (target === 'main' && !showsOthers && (!isOpen || this.pullRequestOf(item).draft)) {
      writes.push(() => Object.assign(this.pullRequestOf(item), { draft: false }));
    }
    return writes;
  }

  /** Keeps both sides' lines. */
  #resolve({ change, onto, from }: Placement & { kind: 'conflict' }) {
    this.counts.resolves++;
    const before = new Set(this.linesAt(change.base, this.local));
    const edits = [...this.filesAt(change.head, this.local)].flatMap(([file, lines]) =>
      lines.filter((line) => !before.has(line)).map((line) => ({ file, line })),
    );
    const head = this.local.commit(onto, this.edited(onto, edits, this.local), 'Resolve a conflict', ARMATURE);
    return this.#draft(onto, head, from);
  }

  #write(base: string, edits: Edit[]) {
    return edits.reduce(
      (head, edit) => this.local.commit(head, this.edited(head, [edit], this.local), `Add ${edit.line}`, ARMATURE),
      base,
    );
  }

  #draft(base: string, head: string, from?: string): UnpushedChange {
    return { base, head, from, verified: true, agentWrote: true };
  }
}
