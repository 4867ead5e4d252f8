import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SeenRequest } from '../../src/playground/github/http/exchange.js';
import type { Stage } from '../support/stage.js';
import type { Project } from './project.js';

/** Puts active jobs back in their queues, as BullMQ would after twelve silent seconds. No worker may be running. */
export async function requeueActiveJobs(stage: Stage) {
  for (const name of ['control', 'work'] as const) {
    await stage.withQueue(name, async (queue) => {
      for (const job of await queue.getActive()) await job.moveToWait();
    });
  }
}

export function isWrite({ actor, method, route, body }: SeenRequest) {
  if (actor !== 'armature[bot]' || method === 'GET' || route === 'git-upload-pack') return false;
  return route !== '/graphql' || /^\s*mutation/.test((body as { query: string }).query);
}

/** The playground is about to be removed, so all that explains a failure is copied out of it. */
export async function withEvidence(error: Error, { repo, issues }: Project, diary: string[]) {
  const { logText, github } = repo.stage;
  const directory = mkdtempSync(join(tmpdir(), 'armature-chaos-'));
  const comments = await Promise.all(issues.map(async (issue) => [`# ${issue.ref}`, ...(await issue.heard())]));
  const writes = github.requests.filter(({ wrote }) => wrote).map(({ reply, ...request }) => JSON.stringify(request));
  writeFileSync(join(directory, 'service.log'), logText);
  writeFileSync(join(directory, 'comments.md'), comments.flat().join('\n\n'));
  writeFileSync(join(directory, 'writes.jsonl'), writes.join('\n'));
  const story = [error.message, ...diary, `The log, the comments and the writes are in ${directory}`].join('\n');
  writeFileSync(join(directory, 'story.txt'), story);
  return new Error(story, { cause: error });
}
