// A project as a person sees it on GitHub. Nothing here reads Armature's records or its Redis.
import type { Issue } from '../support/stage.js';
import type { Project } from './project.js';

export type Sight = Awaited<ReturnType<typeof look>>;
export type SeenTask = Sight['tasks'][number];

export async function look(project: Project) {
  const { repo } = project;
  const pulls = await repo.pulls();
  const filesOf = async (pull_number: number) =>
    (
      await repo.stage.maintainer.api.paginate('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', {
        ...repo.at,
        pull_number,
      })
    ).map(({ filename }) => filename);

  const tasks = await Promise.all(
    project.tasks.map(async (task) => {
      const own = pulls
        .filter(({ head }) => head.ref.startsWith(`armature/issue-${task.issue.at.issue_number}-`))
        .sort((one, other) => one.number - other.number);
      const open = own.findLast(({ state }) => state === 'open');
      const diff = open ? await filesOf(open.number) : [];
      const landed = own.find(({ merged_at, base }) => merged_at && base.ref === 'main');
      const landing = landed && { at: landed.merged_at!, files: await filesOf(landed.number) };
      return { ...task, ...(await lookAt(task.issue)), pulls: own, open, diff, landing };
    }),
  );
  const { epic, decoys } = project;
  return {
    epic: { name: 'the epic', issue: epic, ...(await lookAt(epic)) },
    tasks,
    decoys: decoys && { unordered: await lookAt(decoys.unordered), vague: await lookAt(decoys.vague) },
  };
}

async function lookAt(issue: Issue) {
  const [comments, { state }, column] = await Promise.all([issue.heard(), issue.read(), issue.column()]);
  const statuses = comments.filter((body) => body.startsWith('<!-- armature:state='));
  return {
    isOpen: state === 'open',
    column: column as string | undefined,
    statuses,
    notices: comments.filter((body) => !statuses.includes(body)),
    state: /armature:state=(\w+)/.exec(statuses[0] ?? '')?.[1],
  };
}
