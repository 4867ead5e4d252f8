// The demo's story, told by a maintainer who uses nothing but GitHub's API.
import colours from 'picocolors';
import type { Person } from '../person.js';
import { DemoProgress } from './progress.js';
import { REPOSITORIES, seed } from './seed.js';

interface Pull {
  repo: string;
  number: number;
  title: string;
  body: string;
  head: string;
  base: string;
  draft: boolean;
  files: string[];
}

export async function tour(maintainer: Person, owner: string, signal: AbortSignal): Promise<void> {
  const { epic, children } = await seed(maintainer);
  const progress = new DemoProgress(maintainer, [epic, ...children], signal);
  heading(`A maintainer comments "/armature epic" on ${epic.ref}`);
  await maintainer.comment(epic, '/armature epic');
  await progress.until((stateOf) => stateOf(epic) === 'review');

  const pulls = await readPulls(maintainer, owner);
  heading('The stacks, in merge order. Each pull request shows only its own change');
  showStacks(owner, pulls);
  const fixed = pulls.find(({ head }) => head.includes('discount'));
  heading(`The receipt on ${owner}/${fixed?.repo}#${fixed?.number}, whose reviewer found a fault that was then fixed`);
  console.log(asPlainText(fixed?.body ?? ''));

  const bottom = pulls.find(({ base }) => base === 'main');
  if (!bottom) throw new Error('No pull request targets main');
  heading(
    `The maintainer squash-merges ${owner}/${bottom.repo}#${bottom.number}, and Armature repairs the stack above it`,
  );
  const merge = { owner, repo: bottom.repo, pull_number: bottom.number, merge_method: 'squash' } as const;
  await maintainer.api.request('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge', merge);
  const next = pulls.find(({ base }) => base === bottom.head);
  const isRepaired = async (): Promise<boolean> =>
    (await readPulls(maintainer, owner)).some(
      ({ head, base, draft }) => head === next?.head && base === 'main' && !draft,
    );
  await progress.until(async (stateOf) => children.some((child) => stateOf(child) === 'done') && isRepaired());
  console.log();
  showStacks(owner, await readPulls(maintainer, owner));
}

export function heading(text: string): void {
  console.log(`\n${colours.bold(text)}\n`);
}

async function readPulls({ api }: Person, owner: string): Promise<Pull[]> {
  const pulls: Pull[] = [];
  for (const repo of REPOSITORIES) {
    for (const { number, title, body, head, base, draft } of await api.paginate('GET /repos/{owner}/{repo}/pulls', {
      owner,
      repo,
    })) {
      const files = await api.paginate('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', {
        owner,
        repo,
        pull_number: number,
      });
      pulls.push({
        repo,
        number,
        title,
        body: body ?? '',
        head: head.ref,
        base: base.ref,
        draft: !!draft,
        files: files.map(({ filename }) => filename),
      });
    }
  }
  return pulls;
}

function showStacks(owner: string, pulls: Pull[]): void {
  for (const repo of REPOSITORIES) {
    let position = 0;
    const showAbove = (branch: string, indent: string): void => {
      for (const { number, title, head, draft, files } of pulls.filter(
        (pull) => pull.repo === repo && pull.base === branch,
      )) {
        const state = draft ? colours.dim('draft') : colours.green('ready');
        console.log(`${indent}└ ${++position}. #${number} ${title}  ${state}  ${colours.dim(files.join(' '))}`);
        showAbove(head, `${indent}  `);
      }
    };
    console.log(`  ${owner}/${repo}: main`);
    showAbove('main', '  ');
  }
}

function asPlainText(markdown: string): string {
  const text = markdown.replace(/<!--.*?-->|<\/?(details|summary|sub)>|\*\*/g, '').replace(/\n{3,}/g, '\n\n');
  return text.trim().replace(/^/gm, colours.dim('  │ '));
}
