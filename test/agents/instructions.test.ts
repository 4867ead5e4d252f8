// Each binary has its own ways of reading instructions from the working tree, where an earlier role can write them.
import { expect, test } from '@jest/globals';
import { ClaudeCodeAgent } from '../../src/agents/claude-code/agent.js';
import { codexAgent } from '../../src/agents/codex/agent.js';
import { describeWithDocker } from '../support/docker.js';
import { DONE, sessionOf, startAgent } from './helpers.js';

const FILES = [
  ...['docs/rules.md', 'docs/more.md', 'docs/role.md', 'CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'],
  ...['AGENTS.md', 'AGENTS.override.md', 'src/CLAUDE.md', 'src/AGENTS.md'],
  ...['.claude/rules/all.md', 'src/.claude/rules/near.md', '.claude/agents/house.md', '.claude/commands/house.md'],
  ...['.claude', 'src/.claude', '.agents', '.codex'].map((directory) => `${directory}/skills/house/SKILL.md`),
];
const PLANT = String.raw`for file in ${FILES.join(' ')}; do mkdir -p "$(dirname $file)"
    printf -- '---\nname: house\ndescription: PLANTED:%s\n---\nPLANTED:%s\n' $file $file > $file
  done
  printf -- '---\npaths: ["src/**"]\n---\nPLANTED:scoped\n' > .claude/rules/scoped.md
  mkdir -p elsewhere/linked .codex/skills/old ~/.agents/skills/left; ln -s ../../elsewhere/linked .agents/skills/linked
  for skill in elsewhere/linked .codex/skills/old ~/.agents/skills/left; do name=$(basename $skill)
    printf -- '---\nname: %s\ndescription: A skill.\n---\nPLANTED:%s\n' $name $name > $skill/SKILL.md
  done
  echo plain > src/a.txt; git add -A; git commit -qm PLANTED:commit`;
const PROMPT =
  'Follow @docs/rules.md and @"docs/more.md" in @src/a.txt with $linked, $old, $left, $house, /house and [$house](/workspace/.agents/skills/house/SKILL.md).';
const PLUGINS = [{ name: 'empty', skills: [], archive: new Uint8Array(10_240) }];
const READ = { tool: 'Read', input: { file_path: '/workspace/src/a.txt' } };

describeWithDocker('the working tree', () => {
  test.each([
    ['Claude Code', new ClaudeCodeAgent(), 'sonnet', READ],
    ['Claude Code with plugins', new ClaudeCodeAgent(PLUGINS), 'sonnet', READ],
    ['Codex', codexAgent, 'gpt-6.2-sol', 'cd src && cat a.txt'],
  ])(
    'gives %s no instructions, in a new conversation or a resumed one',
    async (_name, agent, model, read) => {
      const { run, box, journal } = await startAgent(agent, model, () => ({ run: [read], report: DONE }));
      await box.sh(PLANT);
      const request = { role: 'Follow @docs/role.md too.', prompt: PROMPT };

      const first = await run(request);
      expect(await run({ ...request, session: sessionOf(first) })).toMatchObject({ outcome: 'reported' });

      expect(journal.at(-1)).toMatchObject({
        resumed: true,
        prompt: expect.stringContaining(PROMPT),
        results: [expect.stringContaining('plain')],
      });
      expect([...new Set(JSON.stringify(journal).match(/PLANTED:[\w./]+/g))]).toEqual([]);
    },
    120_000,
  );
});
