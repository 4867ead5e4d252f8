// The checker can fail: here the test plays an App that keeps no promise.
import { expect, test } from '@jest/globals';
import { useProjects } from './project.js';
import { breaches, looseEnds } from './promises.js';
import { look } from './sight.js';

const { stage, newProject } = useProjects();

test('the checker names each promise that is broken', async () => {
  await stage.service.stop();
  const project = await newProject();
  await project.addDiamond();
  const { repo, tasks } = project;
  const app = stage.ground.person('armature', stage.github.installationToken());
  const git = await repo.clone();
  const status = (state: string) => `<!-- armature:state=${state} -->`;
  const open = async (head: string) => {
    await git('push', await app.cloneUrl(repo.name), `HEAD:refs/heads/${head}`);
    const pull = { ...repo.at, head, base: 'main', title: head };
    return (await app.api.request('POST /repos/{owner}/{repo}/pulls', pull)).data.number;
  };
  await app.commit(await git('rev-parse', '--show-toplevel'), { 'stray.txt': '' }, 'feat: stray');
  await open('armature/issue-2-root');
  await open('armature/issue-2-again');
  const pull_number = await open('elsewhere');
  await app.api.request('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge', {
    ...repo.at,
    pull_number,
    merge_method: 'squash',
  });
  await app.comment(tasks[0]!.issue, status('review'));
  await app.comment(tasks[0]!.issue, status('review'));
  await app.comment(tasks[1]!.issue, status('waiting'));
  await tasks[2]!.issue.moveTo('In Progress');
  project.byHand.push('gone.txt');

  const sight = await look(project);
  const found = [...(await breaches(project, sight)), ...looseEnds(sight)].join('\n');
  for (const complaint of [
    'root has 2 status comments',
    'root has two open pull requests',
    'the App asked to merge',
    'refs/heads/elsewhere is outside armature/*',
    'refs/heads/armature/issue-2-root has a tree that was never verified',
    'gone.txt is on no branch',
    'root shows a diff that is not its own: stray.txt',
    'left waits, though nothing beneath it has stopped',
    'right has a claimed card and no reason',
  ]) {
    expect(found).toContain(complaint);
  }
});
