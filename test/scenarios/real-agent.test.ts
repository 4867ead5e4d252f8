// The built service, real containers and the real Claude Code binary. Only GitHub and the model are simulated.
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { connectToEngine } from '../../src/sandbox/docker/engine.js';
import { describeWithDocker } from '../support/docker.js';
import { eventually } from '../support/eventually.js';
import { type MockModel, type ModelRequest, type Script, startMockModel } from '../support/mock-model.js';
import { type Issue, useStage } from '../support/stage.js';

const KEY = 'sk-ant-dummy-for-tests';
const SLOW = 180_000;
const APPROVAL = { spec: 'pass', quality: 'pass', summary: 'Sound.', findings: [] };

const roleOf = ({ system }: ModelRequest) =>
  /^# (Implementer|Reviewer|Final reviewer|Pre-flight reader)$/m.exec(system)?.[1];
const nameIn = ({ prompt }: ModelRequest) => /Create (\w+)\.txt/.exec(prompt)![1]!;

function creates(name: string): Script {
  return {
    run: [`echo ${name} > ${name}.txt && git add -A && git commit -qm "feat: add ${name}"`],
    report: {
      status: 'DONE',
      note: 'Made the file.',
      title: `feat: add ${name}`,
      summary: `Adds ${name}.`,
      evidence: [{ criterion: 1, kind: 'file', subject: `${name}.txt`, quote: name }],
    },
  };
}

describeWithDocker('Claude Code in containers', () => {
  let model: MockModel;
  /** By the name of the file that an item asks for. What they do not answer goes as it should. */
  const twists: Record<string, (request: ModelRequest) => Script | undefined> = {};

  beforeAll(async () => {
    model = await startMockModel((request) => {
      const role = roleOf(request);
      if (role === 'Pre-flight reader') return { report: {} };
      if (role === 'Final reviewer') return { report: { summary: 'They fit together.' } };
      return (
        twists[nameIn(request)]?.(request) ?? (role === 'Reviewer' ? { report: APPROVAL } : creates(nameIn(request)))
      );
    });
  });
  afterAll(() => model.close());
  const stage = useStage({ sandbox: 'docker' }, () => ({
    ARMATURE_AGENT: 'claude-code',
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_BASE_URL: model.url,
  }));

  const asks = (name: string) => `Create ${name}.txt.\n\n- [ ] The file exists\n- [ ] A person has read it`;
  const item = async (name: string, settings?: object) =>
    (await stage.repository(settings)).issue(`Add ${name}`, asks(name));
  const callsFor = (name: string) =>
    model.journal.filter((request) => request.turn === 0 && request.prompt.includes(`Create ${name}.txt`));
  const containersOf = async ({ ref }: Issue) =>
    (await connectToEngine()).listContainers({ all: true, filters: { label: [`item=${ref}`] } });

  test(
    '/armature epic becomes three stacked pull requests, each holding only its own change',
    async () => {
      const repo = await stage.repository();
      const epic = await repo.issue('Epic: three files', 'One after another.');
      const children: Issue[] = [];
      for (const name of ['one', 'two', 'three']) {
        children.push(await repo.issue(`Add ${name}`, asks(name), { parent: epic, blockedBy: children.slice(-1) }));
      }
      await epic.say('/armature epic');
      await epic.reaches('review', 'Merge order', SLOW);

      const [one, two, three] = await Promise.all(children.map((child) => child.pull()));
      expect([one, two, three]).toMatchObject([
        { title: 'feat: add one', base: { ref: 'main' }, draft: false, files: ['one.txt'] },
        { title: 'feat: add two', base: { ref: one!.head.ref }, draft: true, files: ['two.txt'] },
        { title: 'feat: add three', base: { ref: two!.head.ref }, draft: true, files: ['three.txt'] },
      ]);
      for (const child of children) {
        expect(await child.column()).toBe('In Review');
        expect((await child.read()).body).toContain('- [x] The file exists\n- [ ] A person has read it');
        await eventually(async () => expect(await containersOf(child)).toEqual([]));
      }
      expect(new Set(model.journal.map(({ headers }) => headers['x-api-key']))).toEqual(new Set([KEY]));
      expect(stage.logText).not.toMatch(/sk-ant-|ghs_/);
    },
    SLOW,
  );

  test(
    'no GitHub token or model key can be found from inside a working container',
    async () => {
      const search =
        'cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline .git/config 2>/dev/null | tr "\\0" "\\n"; grep -rI "" ~ .git/logs | cut -c1-300 | grep -aE "ghs_[A-Za-z0-9]|for-test[s]"; ls /sys/class/net';
      twists.snoop = (request) =>
        roleOf(request) === 'Implementer'
          ? { ...creates('snoop'), run: [search, ...creates('snoop').run!] }
          : undefined;
      const issue = await item('snoop');
      await issue.label();
      await issue.reaches('review', '', SLOW);
      const found = model.journal.findLast(
        (request) => roleOf(request) === 'Implementer' && nameIn(request) === 'snoop',
      )!.results[0];
      expect(found).toContain('ANTHROPIC_BASE_URL=http://127.0.0.1');
      expect(found).not.toMatch(new RegExp(`ghs_[A-Za-z0-9]|${KEY}`));
      expect(found).toMatch(/\nlo\s*$/);
    },
    SLOW,
  );

  test(
    'a finding is fixed by the resumed implementer',
    async () => {
      twists.flawed = (request) => {
        if (request.prompt.includes('Re-review'))
          return { report: { summary: 'Mended.', verdicts: { F1: { addressed: true, why: 'It says so.' } } } };
        if (request.prompt.includes('fix round 1'))
          return { run: ['echo mended >> flawed.txt'], report: { status: 'DONE', note: 'Mended.' } };
        const findings = [{ severity: 'Important', file: 'flawed.txt', line: 1, text: 'It is too short.' }];
        return roleOf(request) === 'Reviewer' ? { report: { ...APPROVAL, quality: 'fail', findings } } : undefined;
      };
      const issue = await item('flawed');
      await issue.label();
      await issue.reaches('review', '', SLOW);
      expect(callsFor('flawed').map((call) => [roleOf(call), call.resumed])).toEqual([
        ['Implementer', false],
        ['Reviewer', false],
        ['Implementer', true],
        ['Reviewer', false],
      ]);
      expect(await (await issue.repo.clone((await issue.pull()).head.ref))('show', 'HEAD:flawed.txt')).toBe(
        'flawed\nmended',
      );
    },
    SLOW,
  );

  test(
    'a run that reaches its budget is cut off, and no order but a larger budget starts it (field case 9)',
    async () => {
      twists.dear = () => ({ run: Array(50).fill('true'), usage: { input_tokens: 100, output_tokens: 20_000 } });
      const issue = await item('dear', { verify: ['true'], limits: { itemBudgetUsd: 3 } });
      await issue.moveTo('Agent Ready');
      const spentIn = (status: string) => Number(/\$([\d.]+) of/.exec(status)![1]);
      const spent = spentIn(await issue.reaches('stopped', 'budget', SLOW));
      expect(spent).toBeGreaterThan(0);
      expect(spent).toBeLessThanOrEqual(3);

      const requests = model.journal.length;
      await issue.moveTo('Todo');
      await issue.moveTo('Agent Ready');
      await issue.say('/armature restart');
      await stage.quiet();
      expect(spentIn(await issue.reaches('stopped', 'budget'))).toBe(spent);
      expect(model.journal).toHaveLength(requests);

      delete twists.dear;
      await issue.say('/armature budget 10');
      expect(spentIn(await issue.reaches('review', 'of $10.00', SLOW))).toBeGreaterThanOrEqual(spent);
    },
    SLOW,
  );

  test(
    'a provider outage waits, resumes by itself and uses no round',
    async () => {
      twists.outage = () => ({ fail: 529 });
      const issue = await item('outage');
      await issue.label();
      await issue.reaches('waiting', 'provider', SLOW);
      delete twists.outage;
      await issue.reaches('review', '', SLOW);
      expect((await issue.pull()).body).toContain('0 fix rounds');
      expect(await issue.notices()).toEqual([]);
    },
    SLOW,
  );

  test(
    "an agent's question is put on the issue, and a writer's answer resumes it",
    async () => {
      const question = {
        status: 'NEEDS_CONTEXT',
        note: 'May I drop the table, @outsider?',
        title: 'feat: ask',
        summary: 'Nothing yet.',
      };
      twists.unsure = ({ prompt }) => (prompt.includes('Keep the table.') ? undefined : { report: question });
      const issue = await item('unsure');
      await issue.label();
      await issue.reaches('stopped', '', SLOW);
      expect(await issue.notices()).toEqual([expect.stringMatching(/@maintainer .*May I drop the table/s)]);
      expect((await issue.notices())[0]).not.toContain(' @outsider');

      await issue.say('Drop it!', stage.outsider);
      await stage.quiet();
      expect(await issue.state()).toBe('stopped');
      await issue.say('Keep the table.');
      await issue.reaches('review', '', SLOW);
      expect(JSON.stringify(model.journal.map(({ body }) => body))).not.toContain('Drop it!');
    },
    SLOW,
  );

  test(
    '/armature stop removes the running container',
    async () => {
      twists.endless = () => ({ run: ['sleep 600'] });
      const issue = await item('endless');
      await issue.label();
      await eventually(() => expect(callsFor('endless')).toHaveLength(1), SLOW);
      expect(await containersOf(issue)).toHaveLength(1);
      await issue.say('/armature stop');
      await eventually(async () => expect(await containersOf(issue)).toEqual([]));
      await issue.reaches('stopped');
    },
    SLOW,
  );
});
