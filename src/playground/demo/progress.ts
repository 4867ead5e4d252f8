import { setTimeout } from 'node:timers/promises';
import logUpdate from 'log-update';
import colours from 'picocolors';
import type { Person } from '../person.js';
import type { DemoIssue } from './seed.js';

const POLL_MS = 250;
const PAINTS: Record<string, (text: string) => string> = {
  working: colours.yellow,
  review: colours.green,
  stopped: colours.red,
  done: colours.magenta,
};

/** Shows each issue's status comment as it changes: in place on a terminal, and as a line per change elsewhere. */
export class DemoProgress {
  private readonly shown = new Map<DemoIssue, string>();

  constructor(
    private readonly reader: Person,
    private readonly issues: DemoIssue[],
    private readonly signal: AbortSignal,
  ) {}

  async until(
    isReached: (stateOf: (issue: DemoIssue) => string | undefined) => boolean | Promise<boolean>,
  ): Promise<void> {
    for (;;) {
      const statuses = new Map(
        await Promise.all(this.issues.map(async (issue) => [issue, await this.reader.status(issue)] as const)),
      );
      for (const [issue, status] of statuses) this.show(issue, status?.state ?? '', noteIn(status?.body ?? ''));
      if (process.stdout.isTTY) logUpdate([...this.shown.values()].join('\n'));
      const stopped = [...statuses.values()].find((status) => status?.state === 'stopped');
      if (stopped) throw new Error(`The demo did not go as scripted:\n${stopped.body}`);
      if (await isReached((issue) => statuses.get(issue)?.state)) break;
      await setTimeout(POLL_MS, undefined, { signal: this.signal });
    }
    if (process.stdout.isTTY) logUpdate.done();
  }

  private show(issue: DemoIssue, state: string, note: string): void {
    const paint = PAINTS[state] ?? colours.dim;
    const line = `  ${issue.ref.padEnd(18)} ${issue.title.padEnd(36)} ${paint(state.padEnd(8))} ${colours.dim(note)}`;
    if (!process.stdout.isTTY && state && line !== this.shown.get(issue)) console.log(line);
    this.shown.set(issue, line);
  }
}

/** The last of the plain paragraphs between a status comment's heading and its small print. */
function noteIn(comment: string): string {
  return comment.split('<sub>')[0]?.trim().split('\n\n').slice(1).at(-1) ?? '';
}
