import { expect, test } from '@jest/globals';
import { as, block, useRuntime } from '../app/work/runtime.js';
import { World } from '../stack/world.js';

const newRuntime = useRuntime();

test("a finished step's commit can be had by a worker that shares no disk", async () => {
  const runtime = newRuntime(block('implement', 'echo hello > hello.txt'), { settings: { verify: [] } });
  const { head } = as('ready', await runtime.run()).change;
  await expect(runtime.git(head, 'show', `${head}:hello.txt`)).resolves.toBe('hello');
});

test('a replay that gives a new tree is not pushed before it is verified', async () => {
  const world = await World.create();
  try {
    const lower = world.add('lower');
    world.add('upper', [lower]);
    await world.settle();
    world.hub.commit('main', { 'other.txt': 'other\n' });
    world.merge(lower, 'squash');
    // The world throws at such a push, before it is made.
    const refusal = await world.pass().then(
      () => undefined,
      (error) => error,
    );
    expect({ pushes: world.layout.pushes, refusal }).toEqual({ pushes: [] });
  } finally {
    await world.remove();
  }
});
