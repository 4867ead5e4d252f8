// What a role is told about the operator's plugins: which skills to use, and where Armature's way comes first.
import type { AgentRequest } from '../core/ports.js';
import type { Plugin } from './plugins.js';

const WRITING = ['implement', 'fix'];

/** The skills of superpowers that do a part of some step. */
const USED = [
  { skill: 'receiving-code-review', steps: ['fix'], when: 'before you act on a finding or on feedback' },
  { skill: 'test-driven-development', steps: WRITING, when: 'before you write any code' },
  { skill: 'systematic-debugging', steps: [...WRITING, 'resolve'], when: 'when something fails' },
  { skill: 'verification-before-completion', steps: [...WRITING, 'resolve'], when: 'before you report' },
];

/** Each rule holds for every plugin. `skills` are those of superpowers that it replaces. */
const OVERRIDES = [
  {
    rule: 'Never merge, push or open a pull request, and offer no choice about it. Your work ends with your report.',
    skills: ['finishing-a-development-branch'],
  },
  {
    rule: 'Never ask which branch to use, and make no branch or worktree. The workspace is already isolated.',
    skills: ['using-git-worktrees'],
  },
  {
    rule: 'The reviewer comes from Armature. Ask for no review, and start no subagent.',
    skills: ['requesting-code-review', 'subagent-driven-development', 'dispatching-parallel-agents'],
  },
  {
    rule: 'The brief is the approved design and plan. Write no other, and wait for no approval.',
    skills: ['brainstorming', 'writing-plans', 'executing-plans'],
  },
];

export function roleWithSkills(
  { role, step }: Pick<AgentRequest<unknown>, 'role' | 'step'>,
  plugins: Plugin[],
): string {
  if (plugins.length === 0) return role;
  const installed = plugins.flatMap(({ name, skills }) => skills.map((skill) => `${name}:${skill}`));
  const present = (skills: string[]): string[] =>
    skills.map((skill) => `superpowers:${skill}`).filter((name) => installed.includes(name));
  const others = installed.filter((name) => !name.startsWith('superpowers:'));

  const used = [
    ...USED.filter(({ steps }) => steps.includes(step)).flatMap(({ skill, when }) =>
      present([skill]).map((name) => `- \`${name}\`, ${when}.`),
    ),
    ...others.map((name) => `- \`${name}\`, where its description fits your step.`),
  ];
  const overrides = OVERRIDES.map(({ rule, skills }) => {
    const replaced = present(skills).map((name) => `\`${name}\``);
    return replaced.length > 0 ? `- ${rule} Skip ${replaced.join(', ')}.` : `- ${rule}`;
  });
  return [
    role.trimEnd(),
    '## Skills',
    ...(used.length > 0 ? ['These skills are part of your role. Call each with the Skill tool:', used.join('\n')] : []),
    "These rules are your user's own, and outrank every plugin and skill:",
    `${overrides.join('\n')}\n`,
  ].join('\n\n');
}
