// GitHub cannot check a lease, so the write of a worker that freezes may land long after the worker was replaced.
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import getPort from 'get-port';
import { eventually } from '../support/eventually.js';
import { requeueActiveJobs, withEvidence } from './outages.js';
import { useProjects } from './project.js';
import { expectPromisesKept } from './promises.js';

const { stage, newProject } = useProjects();

test.each([
  ['a new status comment', /^POST \S+\/issues\/2\/comments/],
  ['a claim on the card', /SetStatus/],
  ['a push', /^POST \S+git-receive-pack/],
  ['a new pull request', /^POST \S+\/pulls /],
  ['an edit of the status comment', /^PATCH \S+\/issues\/comments\/.*armature:state=working/],
])(
  '%s that arrives after another worker has finished the job is put right',
  async (_, write) => {
    const project = await newProject();
    await project.add('only');
    // So that the only card to be claimed is the child's.
    await project.epic.moveTo('In Progress');
    const freezing = freezeAt(write);
    await project.epic.label();
    const thaw = await freezing;

    await requeueActiveJobs(stage);
    const PORT = String(await getPort());
    stage.github.webhooks.url = `http://127.0.0.1:${PORT}/api/github/webhooks`;
    await stage.start({ PORT, ARMATURE_DATA_DIR: join(stage.ground.directory, PORT) });
    await project.epic.reaches('review').finally(thaw);
    await expectPromisesKept(project).catch(async (error) => {
      throw await withEvidence(error, project, []);
    });
  },
  240_000,
);

/** Freezes the service as it makes a write. Returns a function that lets both go on, and then retires that service. */
function freezeAt(write: RegExp) {
  const { github, service } = stage;
  const failedPasses = () => stage.logText.split('reconcile will be tried again').length;
  return new Promise<() => Promise<void>>((frozen) => {
    const spare = github.intercept(({ actor, method, path, operation, body }) => {
      if (actor !== 'armature[bot]' || !write.test(`${method} ${path} ${operation} ${JSON.stringify(body)}`))
        return undefined;
      spare();
      service.signal('SIGSTOP');
      return new Promise((arrive) =>
        frozen(async () => {
          const before = failedPasses();
          arrive(undefined);
          service.signal('SIGCONT');
          await eventually(() => expect(failedPasses()).toBeGreaterThan(before));
          await service.stop();
        }),
      );
    });
  });
}
