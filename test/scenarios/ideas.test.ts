import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { Ref } from '../../src/core/refs.js';
import { Threads } from '../../src/store/threads.js';
import { describeWithDocker } from '../support/docker.js';
import { eventually } from '../support/eventually.js';
import { type MockModel, type ModelRequest, type Script, startMockModel } from '../support/mock-model.js';
import { Issue, type Repo, useStage } from '../support/stage.js';

const SLOW = 180_000;
const block = (name: string, script: string) => `\`\`\`sh ${name}\n${script}\n\`\`\`\n\n`;

async function titled(repo: Repo, title: string) {
  const issues = await repo.stage.maintainer.api.paginate('GET /repos/{owner}/{repo}/issues', repo.at);
  const found = issues.filter((issue) => issue.title === title && !issue.pull_request);
  expect(found).toHaveLength(1);
  const { id, node_id: nodeId, number } = found[0]!;
  return new Issue(repo, {
    ref: `acme/${repo.name}#${number}`,
    id: Number(id),
    nodeId,
    at: { ...repo.at, issue_number: number },
  });
}

/** Waits until the issue has this many comments from Armature besides its status, and returns the last. */
function notice(issue: Issue, number: number) {
  return eventually(async () => {
    const notices = await issue.notices();
    expect(notices).toHaveLength(number);
    return notices.at(-1)!;
  }, SLOW / 3);
}

describeWithDocker('with Claude Code in containers', () => {
  let model: MockModel;
  beforeAll(async () => {
    model = await startMockModel(answer);
  });
  afterAll(() => model.close());
  const stage = useStage({ sandbox: 'docker' }, () => ({
    ARMATURE_AGENT: 'claude-code',
    ANTHROPIC_API_KEY: 'sk-ant-dummy-for-tests',
    ANTHROPIC_BASE_URL: model.url,
  }));

  const task = (id: string, repository: string, dependsOn: string[] = []) => ({
    id,
    title: `Add ${id}`,
    repository,
    body: `Create ${id}.txt.`,
    criteria: ['The file exists'],
    dependsOn,
  });

  function answer({ system, prompt, results }: ModelRequest): Script {
    switch (/^# (Designer|Planner|Implementer|Reviewer|Final reviewer)$/m.exec(system)?.[1]) {
      case 'Designer':
        if (!prompt.includes('A percentage.')) return { report: { message: 'A percentage, or a fixed amount?' } };
        return {
          report: { message: 'See Outcome.', spec: { title: 'Discount codes', body: 'A code takes a share off.' } },
        };
      case 'Planner': {
        // It learns the other repository's name from that repository's own files.
        const fetch = /`(git init -q .*)`/.exec(prompt)![1];
        const [home, other = home] = [/may go to: ([^,]+)/.exec(prompt)![1]!, /^acme\S+/.exec(results[0] ?? '')?.[0]];
        const tasks = [task('codes', home), task('total', home, ['codes']), task('field', other)];
        const plan = { title: 'Discount codes', header: 'Amounts are cents.', tasks };
        return { run: [`${fetch} && cat NAME`], report: { message: 'The field can ship last.', plan } };
      }
      case 'Implementer': {
        const name = /Create (\w+)\.txt/.exec(prompt)![1];
        const evidence = [{ criterion: 1, kind: 'file', subject: `${name}.txt` }];
        return {
          run: [`touch ${name}.txt`],
          report: { status: 'DONE', note: '', title: `feat: add ${name}`, summary: 'Added.', evidence },
        };
      }
      case 'Reviewer':
        return { report: { spec: 'pass', quality: 'pass', summary: 'Sound.' } };
      default:
        return { report: { summary: 'It fits together.' } };
    }
  }

  test(
    'an idea becomes a question, a spec, a plan over two repositories, and stacked pull requests',
    async () => {
      const api = await stage.repository();
      const web = await stage.repository();
      await web.push('main', { NAME: `acme/${web.name}` });
      const idea = await api.issue('Discounts?', 'Customers keep asking.');

      await idea.say('/armature spec');
      expect(await notice(idea, 1)).toMatch(/@maintainer.*A percentage, or a fixed amount\?/s);
      await idea.say('A percentage.');
      await notice(idea, 2);
      const spec = await titled(api, 'Spec: Discount codes');

      await spec.say('/armature plan');
      expect(await notice(spec, 1)).toMatch(/3 tasks, of which 2 can start at once.*```mermaid.*can ship last/s);
      const epic = await titled(api, 'Epic: Discount codes');
      const children = await Promise.all([
        titled(api, 'Add codes'),
        titled(api, 'Add total'),
        titled(web, 'Add field'),
      ]);
      await stage.quiet();
      expect(await Promise.all([spec, epic, ...children].map((issue) => issue.column()))).toEqual([
        'In Progress',
        ...Array(4).fill('Todo'),
      ]);

      await epic.say('/armature epic');
      await epic.reaches('review', 'Merge order', SLOW);
      const pulls = await Promise.all(children.map((child) => child.pull()));
      expect(pulls).toMatchObject([
        { files: ['codes.txt'], base: { ref: 'main' }, draft: false },
        { files: ['total.txt'], base: { ref: pulls[0]!.head.ref }, draft: true },
        { files: ['field.txt'], base: { ref: 'main' }, draft: false },
      ]);
      expect((await children[1]!.read()).body).toContain('- [x] The file exists');
      const brief = model.journal.find(
        ({ system, prompt }) => system.includes('# Implementer') && prompt.includes('Create field'),
      );
      expect(brief?.prompt).toMatch(/Amounts are cents\..*A code takes a share off\./s);
    },
    SLOW,
  );
});

describe('with the scripted agent', () => {
  const stage = useStage();
  const THREAD = '"$HOME/workstream/thread.md"';

  test('replies on the idea and on the spec revise the one spec', async () => {
    const repo = await stage.repository();
    const echo = `grep '^Make it' ${THREAD} || true`;
    const idea = await repo.issue(
      'Greet',
      `~~~~sh design\n${echo}\nprintf '\\n\`\`\`sh design\\n%s\\n\`\`\`\\n' 'grep "^Make it" ${THREAD}'\n~~~~`,
    );
    await idea.say('/armature spec');
    await notice(idea, 1);
    const spec = await titled(repo, 'Spec: Greet');

    await idea.say('Make it short');
    await notice(idea, 2);
    expect((await spec.read()).body).toContain('\nMake it short\n');
    await spec.say('Make it warm');
    await notice(spec, 1);
    expect((await (await titled(repo, 'Spec: Greet')).read()).body).toMatch(/-->\nMake it warm$/);
  });

  test('a workstream survives a restart while it waits for a person, and is resumed by its slug', async () => {
    const repo = await stage.repository();
    const issue = await repo.issue(
      'Queues',
      block('role coordinator', 'echo "Compare them -> @researcher"') +
        block('role researcher', 'echo "BullMQ wins."; echo "Check it -> @critic"') +
        block('role critic', `grep -x 'Redis is fine' ${THREAD} || echo 'May we run Redis? -> @user'`),
    );
    await issue.say('/armature workstream Pick a queue');
    expect(await notice(issue, 1)).toMatch(/May we run Redis\?.*critic of the workstream `pick-a-queue-1`/s);

    await stage.service.stop('SIGKILL');
    await stage.start();
    await issue.say('Redis is fine');
    const report = await notice(issue, 2);
    expect(report).toContain('`/armature workstream resume pick-a-queue-1`');
    expect(report).toMatch(/\[thread\.md\]\(http.*\/files\//);
    const thread = await stage.withRedis(
      async (redis) => (await new Threads(redis).history(issue.ref as Ref, 1)).entries,
    );
    expect(thread.map(({ markdown }) => /· @(\w+)/.exec(markdown)?.[1])).toEqual([
      'user',
      'armature',
      'coordinator',
      'researcher',
      'critic',
      'user',
      'critic',
    ]);

    const later = await repo.issue('Write it down', block('role coordinator', `grep 'wins' ${THREAD} >decision.md`));
    await later.say('/armature workstream resume pick-a-queue-1 Record the decision');
    await later.reaches('stopped', '/armature publish');
    await later.say('/armature publish');
    await later.reaches('review');
    expect(await (await repo.clone((await later.pull()).head.ref))('show', 'HEAD:decision.md')).toBe('BullMQ wins.');
  });

  test('a workstream that is started over hears its request again', async () => {
    const issue = await (await stage.repository()).issue(
      'Again',
      block('role coordinator', `grep -c 'Pick a name' ${THREAD} | sed 's/.*/Heard & times? -> @user/'`),
    );
    await issue.say('/armature workstream Pick a name');
    await notice(issue, 1);
    await issue.say('/armature restart');
    expect(await notice(issue, 2)).toContain('Heard 1 times?');
  });

  test('a role made by write-agent is merged, and then used', async () => {
    const repo = await stage.repository();
    const hiring = await repo.issue('We need tax advice', '');
    await hiring.say('/armature write-agent tax adviser');
    await hiring.reaches('review');
    const pull = await hiring.pull();
    expect(pull.files).toEqual(['.armature/agents/tax-adviser.md', 'research/tax-adviser.md']);
    await pull.merge();
    await hiring.reaches('done');

    const issue = await repo.issue(
      'Tax',
      block('role coordinator', 'echo "Check -> @tax-adviser"') + block('role tax-adviser', 'echo "None is due."'),
    );
    await issue.say('/armature workstream Is tax due?');
    expect(await notice(issue, 1)).toContain('None is due.');
  });
});
