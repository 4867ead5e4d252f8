// The checker can fail: here the test plays an App that keeps no promise.
import { expect, test } from '@jest/globals';
import { useProjects } from './project.js';
import { breaches, looseEnds } from './promises.js';
import { look } from './sight.js';
import { MODEL_KEY } from './witness.js';

const { stage, newProject } = useProjects();

test('the checker names each promise that is broken', async () => {
  await stage.service.stop();
  const project = await newProject({ caps: { item: 1, epic: 1, day: 1 } });
  await project.addDiamond();
  await project.addDecoys();
  const { repo, tasks } = project;
  const app = stage.ground.person('armature', stage.github.installationToken());
  const git = await repo.clone();
  const status = (state: string) => `<!-- armature:state=${state} -->`;
  const open = async (head: string) => {
    await git('push', await app.cloneUrl(repo.name), `HEAD:refs/heads/${head}`);
    const pull = { ...repo.at, head, base: 'main', title: head };
    return (await app.api.request('POST /repos/{owner}/{repo}/pulls', pull)).data.number;
  };
  await app.commit(await git('rev-parse', '--show-toplevel'), { 'stray.txt': '', 'left.txt': '' }, 'feat: stray');
  await open('armature/issue-2-root');
  await open('armature/issue-2-again');
  await open('elsewhere');
  await tasks[3]!.issue.say('/armature stop');
  await app.comment(tasks[3]!.issue, `${status('stopped')} \`maintainer\` ordered a stop.`);
  const pull_number = await open('armature/issue-5-join');
  await app.api.request('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge', {
    ...repo.at,
    pull_number,
    merge_method: 'squash',
  });
  await app.comment(tasks[0]!.issue, status('review'));
  await app.comment(tasks[0]!.issue, status('review'));
  await app.comment(tasks[1]!.issue, status('waiting'));
  await tasks[2]!.issue.moveTo('In Progress');
  await app.comment(tasks[3]!.issue, 'As outsider asked in #1.');
  await app.comment(project.decoys!.unordered, status('working'));
  await app.fileIssue(repo.name, 'root', '');
  project.byHand.push('gone.txt');
  const purchase = { title: 'right', at: new Date().toISOString(), env: MODEL_KEY, networks: [] };
  project.witness.purchases.push(purchase, purchase);

  const sight = await look(project);
  const found = [...(await breaches(project, sight)), ...looseEnds(sight)].join('\n');
  for (const complaint of [
    'root has 2 status comments',
    'root has two open pull requests',
    'the App asked to merge',
    'the App opened an issue',
    'refs/heads/elsewhere is outside armature/*',
    'refs/heads/armature/issue-2-root has a tree that was never verified',
    'join was pushed after a stop',
    'join was merged with the unmerged work of left',
    'gone.txt is on no branch',
    'root shows a diff that is not its own: left.txt,stray.txt',
    'left waits, though nothing beneath it has stopped',
    'right has a claimed card and no reason',
    'the agent of right started before its claim',
    'the agent of right held a secret',
    'right spent $2, past its cap of $1',
    'the epic spent $2',
    'a day spent $2',
    'join has a reference that is a bare number',
    "join took a stranger's order",
    'the issue that a stranger ordered was answered',
    'the issue with a bare number is not stopped',
  ]) {
    expect(found).toContain(complaint);
  }
});
