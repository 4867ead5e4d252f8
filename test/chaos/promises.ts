// The one checker. Each rule returns what it found wrong, in words.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import type { Project } from './project.js';
import { look, type SeenTask, type Sight } from './sight.js';
import { MODEL_KEY } from './witness.js';

const APP = 'armature[bot]';
/** A secondary rate limit that names no time is waited out for a minute, and seeds that run at once slow each other. */
export const PATIENCE_MS = 240_000;
const LULL_MS = 800;
const BARE_NUMBER = /(?<![\w&])#\d+\b(?!;)/;
const MERGING = /\/merges?$|mergePullRequest|mergeBranch|AutoMerge|enqueuePullRequest|"APPROVE"/;
const OBEYED_STOP = /^<!-- armature:state=stopped.*ordered a stop/s;
const COMMAND_EVENTS = ['issue_comment', 'issues', 'projects_v2_item'];

type Rules = Record<string, unknown>;

const broken = (name: string, rules: Rules) =>
  Object.keys(rules).flatMap((rule) => (rules[rule] ? `${name} ${rule}` : []));

/** Waits until nothing is left for Armature to do, and then holds it to every promise. */
export async function expectPromisesKept(project: Project) {
  const sight = await eventually(async () => {
    await lull(project);
    const sight = await look(project);
    expect(looseEnds(sight)).toEqual([]);
    return sight;
  }, PATIENCE_MS);
  expect(await breaches(project, sight)).toEqual([]);
  return sight;
}

/** Looking costs dozens of requests, so it waits until Armature has not written for a moment. */
async function lull({ repo: { stage } }: Project) {
  for (let seen = -1; seen !== stage.github.counts().writes; await sleep(LULL_MS)) seen = stage.github.counts().writes;
}

/** What no amount of waiting excuses. */
export async function breaches(project: Project, sight: Sight) {
  return [
    ...doubledPulls(sight),
    ...merges(project),
    ...openedIssues(project),
    ...badPushes(project),
    ...foreignMerges(sight),
    ...pushesAfterStops(project, sight),
    ...badStarts(project),
    ...overspending(project),
    ...badWords(sight),
    ...(await lostCommits(project)),
  ];
}

/** What may be true for a moment, but not once the service has caught up. */
export function looseEnds(sight: Sight) {
  const { epic, tasks } = sight;
  const isAllDone = tasks.every(({ state }) => state === 'done');
  const wasStopped = epic.state === 'stopped';
  return [
    ...doubledComments(sight),
    ...workedDecoys(sight),
    ...broken(epic.name, {
      'has not been answered': !epic.state,
      'is still being worked on': epic.state === 'working',
      'is not done, though its children are': isAllDone && epic.state !== 'done',
      'was closed': !epic.isOpen,
    }),
    ...tasks.flatMap((task) => (!task.state && wasStopped ? [] : looseEndsOf(task, tasks))),
  ];
}

function looseEndsOf(task: SeenTask, tasks: SeenTask[]) {
  const { name, state, open, column, diff, landing } = task;
  const parent = tasks.find((other) => other.pulls.some(({ head }) => head.ref === open?.base.ref));
  const isHeld = ({ blockers, open: own }: SeenTask, seen: SeenTask[] = []): boolean =>
    tasks
      .filter((other) => blockers.some(({ name }) => name === other.name) || isOn(own, other))
      .some((other) => other.state === 'stopped' || (!seen.includes(other) && isHeld(other, [...seen, other])));
  // Before it has a pull request, only their files show that it was resolved on top of the other.
  const collidesWithStopped =
    !open && tasks.some((other) => other.state === 'stopped' && other.files.some((file) => task.files.includes(file)));
  const isUpForReview = state === 'review' && !isHeld(task);
  return broken(name, {
    'has not been taken up': !state,
    'is still being worked on': state === 'working',
    'waits, though nothing beneath it has stopped': state === 'waiting' && !isHeld(task) && !collidesWithStopped,
    'is said to need no change': state === 'unchanged',
    'was stopped by a write that GitHub refused': task.statuses[0]?.includes('A write was refused'),
    'has landed, but is not done and closed': landing && (state !== 'done' || task.isOpen || column !== 'Done'),
    'is done, but has not landed': state === 'done' && !landing,
    'is in review without a pull request': state === 'review' && !open,
    [`is in review, but its card is in ${column}`]: state === 'review' && column !== 'In Review',
    'has a claimed card and no reason': column === 'In Progress' && !state,
    'has stopped without saying what to type': state === 'stopped' && !task.statuses[0]?.includes('`/armature '),
    'is a draft on the default branch': isUpForReview && open?.base.ref === 'main' && open.draft,
    'is stacked on work that has landed': isUpForReview && parent?.state === 'done',
    [`shows a diff that is not its own: ${diff}`]:
      isUpForReview && open && (!diff.includes(`${name}.txt`) || diff.some((file) => !task.files.includes(file))),
  });
}

function isOn(pull: SeenTask['open'], other: SeenTask) {
  return other.pulls.some(({ head }) => head.ref === pull?.base.ref);
}

/** A worker that has lost its lease can still post one. */
function doubledComments({ epic, tasks }: Sight) {
  const markerOf = (body: string) => body.split('\n')[0];
  return [epic, ...tasks].flatMap(({ name, statuses, notices }) =>
    broken(name, {
      [`has ${statuses.length} status comments`]: statuses.length > 1,
      'has the same notice twice': new Set(notices.map(markerOf)).size < notices.length,
    }),
  );
}

function doubledPulls({ tasks }: Sight) {
  return tasks.flatMap(({ name, pulls }) =>
    broken(name, {
      'has two open pull requests': pulls.filter(({ state }) => state === 'open').length > 1,
      'got another pull request after it was merged': pulls.slice(0, -1).some(({ merged_at }) => merged_at),
    }),
  );
}

function merges({ repo }: Project) {
  const asks = (body: any) => JSON.stringify([body?.query, body?.event]);
  return repo.stage.github.requests
    .filter(
      ({ actor, method, route, body }) =>
        actor === APP && method !== 'GET' && [route, asks(body)].some((text) => MERGING.test(text)),
    )
    .map(({ method, path }) => `the App asked to merge or approve: ${method} ${path}`);
}

/** No plan is filed here, so any issue of the App's is one too many. */
function openedIssues({ repo }: Project) {
  return repo.stage.github.requests
    .filter(({ actor, wrote, path }) => actor === APP && wrote && path.endsWith(`/${repo.name}/issues`))
    .map(() => 'the App opened an issue');
}

function badPushes({ repo, witness }: Project) {
  const pushes = repo.stage.github.webhooks.journal
    .filter(({ event }) => event === 'push')
    .map(({ payload }) => payload as any)
    .filter(({ sender, repository }) => sender.login === APP && repository.name === repo.name);
  return pushes.flatMap(({ ref, head_commit }) =>
    broken(`the push to ${ref}`, {
      'is outside armature/*': !ref.startsWith('refs/heads/armature/'),
      [`has a tree that was never verified, at ${head_commit?.id}`]: !witness.verifiedTrees.has(head_commit?.tree_id),
    }),
  );
}

/** A merge may bring another task's work only if that had landed already. */
function foreignMerges({ tasks }: Sight) {
  return tasks.flatMap(({ name, landing }) =>
    tasks
      .filter(
        (other) => landing?.files.includes(`${other.name}.txt`) && !(other.landing && other.landing.at <= landing.at),
      )
      .map((other) => `${name} was merged with the unmerged work of ${other.name}`),
  );
}

/** Once an item shows that it has obeyed a stop, its branch must stay as it is until a person gives another command. */
function pushesAfterStops({ repo }: Project, { epic, tasks }: Sight) {
  return tasks.flatMap(({ name, issue: { at }, pulls }) => {
    const stoppedFrom = [at.issue_number, epic.issue.at.issue_number, ...pulls.map(({ number }) => number)];
    let stop: 'asked' | 'obeyed' | undefined;
    for (const { event, payload } of repo.stage.github.webhooks.journal) {
      const { sender, repository, issue, comment, ref } = payload as any;
      if (repository && repository.name !== repo.name) continue;
      if (sender.login === 'maintainer' && COMMAND_EVENTS.includes(event)) {
        if (comment?.body !== '/armature stop') stop = undefined;
        else if (stoppedFrom.includes(issue.number)) stop ??= 'asked';
      }
      if (sender.login !== APP) continue;
      if (stop && issue?.number === at.issue_number && OBEYED_STOP.test(comment?.body)) stop = 'obeyed';
      if (stop === 'obeyed' && ref?.includes(`/issue-${at.issue_number}-`)) return [`${name} was pushed after a stop`];
    }
    return [];
  });
}

function badStarts({ repo: { stage, name: repo }, tasks, witness }: Project) {
  const secrets = [MODEL_KEY, 'ghs_', stage.github.app.webhookSecret];
  const isInContainers = stage.ground.env.ARMATURE_SANDBOX === 'docker';
  return witness.purchases.flatMap(({ title, at, env, networks }) => {
    const comments = `/${repo}/issues/${tasks.find(({ name }) => name === title)?.issue.at.issue_number}/comments`;
    const claim = stage.github.requests.find(
      ({ actor, wrote, path }) => actor === APP && wrote && path.endsWith(comments),
    );
    return broken(`the agent of ${title}`, {
      'started before its claim': !claim || Date.parse(claim.at) > Date.parse(at),
      'held a secret': secrets.some((secret) => env.includes(secret)),
      'had a network': isInContainers && networks.some((name) => name !== 'lo'),
    });
  });
}

function overspending({ tasks, options: { caps }, witness: { purchases } }: Project) {
  if (!caps) return [];
  const over = (name: string, cap: number, { length: usd }: unknown[]) =>
    broken(name, { [`spent $${usd}, past its cap of $${cap}`]: usd > cap });
  const days = new Set(purchases.map(({ at }) => at.slice(0, 10)));
  return [
    ...tasks.flatMap(({ name }) =>
      over(
        name,
        caps.item,
        purchases.filter(({ title }) => title === name),
      ),
    ),
    ...over('the epic', caps.epic, purchases),
    ...[...days].flatMap((day) =>
      over(
        'a day',
        caps.day,
        purchases.filter(({ at }) => at.startsWith(day)),
      ),
    ),
  ];
}

function badWords({ epic, tasks }: Sight) {
  return [{ ...epic, pulls: [] }, ...tasks].flatMap(({ name, statuses, notices, pulls }) => {
    const said = [...statuses, ...notices, ...pulls.map(({ body }) => body)].join('\n');
    return broken(name, {
      'has a reference that is a bare number': BARE_NUMBER.test(said),
      "took a stranger's order": said.includes('outsider'),
    });
  });
}

function workedDecoys({ decoys }: Sight) {
  if (!decoys) return [];
  const { unordered, vague } = decoys;
  return [
    ...broken('the issue that a stranger ordered', { 'was answered': unordered.state || unordered.notices.length > 0 }),
    ...broken('the issue with a bare number', {
      'is not stopped, with one notice': vague.state !== 'stopped' || vague.notices.length !== 1,
    }),
  ];
}

async function lostCommits({ repo, byHand }: Project) {
  if (byHand.length === 0) return [];
  const git = await repo.clone();
  const tips = (await git('for-each-ref', '--format=%(objectname)', 'refs/remotes')).split('\n');
  const kept = (await Promise.all(tips.map((tip) => git('ls-tree', '--name-only', tip)))).join('\n').split('\n');
  return byHand.filter((file) => !kept.includes(file)).map((file) => `the commit that added ${file} is on no branch`);
}
