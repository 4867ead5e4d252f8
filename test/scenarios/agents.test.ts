// The built service, real containers and the agents' real binaries. Only GitHub and the models are simulated.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { describeWithDocker } from '../support/docker.js';
import { eventually } from '../support/eventually.js';
import { type MockModel, type ModelRequest, type Script, startMockModel } from '../support/mock-model.js';
import { writePlugin } from '../support/plugin.js';
import { useStage } from '../support/stage.js';

const KEYS = { ANTHROPIC_API_KEY: 'dummy-for-anthropic', OPENAI_API_KEY: 'dummy-for-openai' };
const SLOW = 180_000;

/** Each item's first try draws a finding, so that it goes through all four steps. */
const STEPS = {
  implement: {
    run: ['echo hello > greeting.txt && git add -A && git commit -qm "feat: greet"'],
    report: { status: 'DONE', note: 'Made the file.', title: 'feat: greet', summary: 'Adds a greeting.' },
  },
  review: {
    report: {
      spec: 'pass',
      quality: 'fail',
      summary: 'Curt.',
      findings: [{ severity: 'Important', text: 'Say more.' }],
    },
  },
  fix: { run: ['echo world >> greeting.txt'], report: { status: 'DONE', note: 'Said more.' } },
  're-review': { report: { summary: 'Mended.', verdicts: { F1: { addressed: true, why: 'It says more.' } } } },
};

function stepOf({ prompt }: ModelRequest): keyof typeof STEPS {
  if (prompt.includes('Re-review only the fix')) return 're-review';
  if (prompt.includes('This is fix round 1')) return 'fix';
  return prompt.includes('Review the whole change') ? 'review' : 'implement';
}

function answer(request: ModelRequest): Script {
  const { run = [], report }: Script = STEPS[stepOf(request)];
  if (request.body.metadata?.step) {
    return { say: [...run, `echo '${JSON.stringify(report)}' > "$AGENT_REPORT_FILE"`].join('\n') };
  }
  const skill = /^- `(.+)`, before you write any code/m.exec(request.system)?.[1];
  return { run: skill ? [{ tool: 'Skill', input: { skill } }, ...run] : run, report };
}

describeWithDocker('the item loop', () => {
  let model: MockModel;
  let plugin: string;
  beforeAll(async () => {
    model = await startMockModel(answer);
    plugin = writePlugin(mkdtempSync(join(tmpdir(), 'armature-test-')), 'superpowers', ['test-driven-development']);
  });
  afterAll(() => {
    rmSync(plugin, { recursive: true });
    return model.close();
  });
  const stage = useStage({ sandbox: 'docker' }, () => ({
    ...KEYS,
    ANTHROPIC_BASE_URL: model.url,
    OPENAI_BASE_URL: `${model.url}/v1`,
    ARMATURE_AGENT: 'codex',
    ARMATURE_AGENT_COMMAND: readFileSync(new URL('../support/command-agent.sh', import.meta.url), 'utf8'),
    ARMATURE_PLUGINS: plugin,
    // The mock's hundred input tokens a request then cost a cent.
    ARMATURE_PRICES: JSON.stringify({ 'house-model': { input: 100, output: 0 } }),
  }));

  async function label(settings: object) {
    const issue = await (await stage.repository({ verify: ['true'], ...settings })).issue('Greet', 'Add a greeting.');
    await issue.label();
    return issue;
  }

  async function work(settings: object) {
    const issue = await label(settings);
    const status = await issue.reaches('review', '', SLOW);
    const pull = await issue.pull();
    expect(await (await issue.repo.clone(pull.head.ref))('show', 'HEAD:greeting.txt')).toBe('hello\nworld');
    expect(pull.body).toContain('1 fix round');
    const requests = model.journal.splice(0);
    const calls = requests.filter(({ turn }) => turn === 0).map((call) => [stepOf(call), call.model, call.resumed]);
    return { status, pull, requests, calls };
  }

  test(
    "is completed by Codex, the operator's default",
    async () => {
      const { calls, requests } = await work({});
      expect(calls).toEqual([
        ['implement', 'gpt-6.2-sol', false],
        ['review', 'gpt-6.2-sol', false],
        ['fix', 'gpt-6.2-sol', true],
        ['re-review', 'gpt-6.2-sol', false],
      ]);
      const callers = new Set(requests.map(({ headers }) => `${headers.originator}, ${headers.authorization}`));
      expect([...callers]).toEqual([`codex_exec, Bearer ${KEYS.OPENAI_API_KEY}`]);
    },
    SLOW,
  );

  test(
    "is completed by Claude Code with a plugin's skill, and Codex as its reviewer",
    async () => {
      const { calls, requests, pull } = await work({ agent: { implement: 'claude-code', review: 'codex' } });
      const sonnet = expect.stringMatching(/^claude-sonnet/);
      expect(calls).toEqual([
        ['implement', sonnet, false],
        ['review', 'gpt-6.2-sol', false],
        ['fix', sonnet, true],
        ['re-review', 'gpt-6.2-sol', false],
      ]);
      expect(JSON.stringify(requests[1]!.body)).toContain('These are the steps of test-driven-development.');
      expect(pull.body).toMatch(/claude-code:sonnet.*codex:gpt-6.2-sol/s);
    },
    SLOW,
  );

  test(
    "is completed by a shell script, which holds no key and pays the operator's price",
    async () => {
      const models = { implement: 'house-model', review: 'house-model' };
      const { requests, status } = await work({ agent: 'command', models });
      expect(requests.map(({ body }) => body.metadata)).toEqual(
        Object.keys(STEPS).map((step) => ({ step, key: 'added-by-the-gateway' })),
      );
      expect(status).toContain('$0.04 of');
    },
    SLOW,
  );

  test(
    'stops, naming the variable, at a role whose agent has no key',
    async () => {
      await stage.service.stop();
      await stage.start({ ANTHROPIC_API_KEY: '' });
      const issue = await label({ agent: 'claude-code' });
      await issue.reaches('stopped', '', SLOW);
      await eventually(async () =>
        expect(await issue.notices()).toEqual([expect.stringContaining('ANTHROPIC_API_KEY')]),
      );
      expect(model.journal).toEqual([]);
    },
    SLOW,
  );
});
