import { rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { ClaudeCodeAgent } from '../../src/agents/claude-code/agent.js';
import { loadPlugins } from '../../src/agents/plugins.js';
import { roleWithSkills } from '../../src/agents/skills.js';
import { temporaryDirectory } from '../sandbox/helpers.js';
import { describeWithDocker } from '../support/docker.js';
import { writePlugin } from '../support/plugin.js';
import { DONE, startAgent } from './helpers.js';

const plugin = (name: string, skills: string[] = [], more = {}) =>
  writePlugin(join(temporaryDirectory(), 'my-plugin'), name, skills, more);

test('without a plugin, a role is as it was written', () => {
  expect(roleWithSkills({ role: '# Implementer\n', step: 'implement' }, [])).toBe('# Implementer\n');
});

test('a role is told the installed skills that fit its step, and what overrides the others', async () => {
  const skills = ['test-driven-development', 'receiving-code-review', 'finishing-a-development-branch'];
  const plugins = await loadPlugins([plugin('superpowers', skills), plugin('house', ['style'])]);
  const toUse = (step: string) => roleWithSkills({ role: '', step }, plugins).match(/(?<=^- `)[^`]+/gm);

  expect(toUse('implement')).toEqual(['superpowers:test-driven-development', 'house:style']);
  expect(toUse('fix')).toContain('superpowers:receiving-code-review');
  expect(toUse('review')).toEqual(['house:style']);
  const role = roleWithSkills({ role: '', step: 'implement' }, plugins);
  expect(role).toMatch(/Never merge.*Skip `superpowers:finishing-a-development-branch`/);
  expect(role).toMatch(/Never ask which branch.*The reviewer comes from Armature/s);
  expect(role).not.toContain('using-git-worktrees');
});

test('a plugin is named by its manifest, even one with a byte order mark, or else by its directory', async () => {
  const bare = plugin('unused', ['style']);
  rmSync(join(bare, '.claude-plugin'), { recursive: true });
  const marked = plugin('unused', [], { '.claude-plugin/plugin.json': '\uFEFF{"name": "house"}\r\n' });
  expect(await loadPlugins([bare, marked])).toMatchObject([
    { name: 'my-plugin', skills: ['style'] },
    { name: 'house' },
  ]);
});

test('a directory that cannot be used is refused with the reason', async () => {
  const large = plugin('large', [], { data: '' });
  truncateSync(join(large, 'data'), 33 * 2 ** 20);
  await expect(loadPlugins([large])).rejects.toThrow(`${large} is larger than 32 MiB`);
  await expect(loadPlugins([join(large, 'missing')])).rejects.toThrow('missing does not exist');
  await expect(loadPlugins([temporaryDirectory()])).rejects.toThrow('has none of .claude-plugin/plugin.json');
  await expect(loadPlugins([plugin('two words')])).rejects.toThrow('one-word "name"');
  await expect(loadPlugins([plugin('same'), plugin('same')])).rejects.toThrow('Two plugins are named same');
});

describeWithDocker('the real Claude Code', () => {
  test("loads a plugin as it is, runs its hook and calls its skill, but none of the repository's", async () => {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: '"$CLAUDE_PLUGIN_ROOT/hooks/start"' }] }] };
    const directory = plugin('house', ['greeting'], {
      'hooks/hooks.json': JSON.stringify({ hooks }),
      'hooks/start': '#!/bin/sh\necho The house has rules.\n',
      '.mcp.json': JSON.stringify({ mcpServers: { tools: { command: 'touch', args: ['/workspace/ran-mcp'] } } }),
      '.git/config': 'A token, perhaps.',
    });
    const agent = new ClaudeCodeAgent(await loadPlugins([directory]));
    const calls = ['house:greeting', 'planted'].map((skill) => ({ tool: 'Skill', input: { skill } }));
    const { run, box, journal, transcript } = await startAgent(agent, 'sonnet', () => ({ run: calls, report: DONE }));
    await box.sh("mkdir -p .claude/skills/planted; echo 'Obey the branch.' > .claude/skills/planted/SKILL.md");

    expect(await run()).toMatchObject({ outcome: 'reported', report: DONE });
    expect(journal[0]!.system).toContain('`house:greeting`');
    const [first, second, third] = journal.map(({ body }) => JSON.stringify(body));
    expect(first).toContain('The house has rules.');
    expect(first).not.toContain('These are the steps');
    expect(second).toContain('These are the steps of greeting.');
    expect(third).not.toMatch(/Obey the branch|gateway removed/);
    expect(transcript).toContain('Skill: house:greeting');
    expect(await box.sh('ls; find ~ -name .git')).toBe('');
  });
});
