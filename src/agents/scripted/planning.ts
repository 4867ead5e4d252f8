// The scripted agent as designer, planner and workstream role. What a block prints is what the role says.
import { NeedsPerson } from '../../core/errors.js';
import { parsePlan } from '../../core/plans/parse.js';
import type { Plan } from '../../core/plans/plan.js';
import type { AgentRequest, Sandbox } from '../../core/ports.js';
import { shorten } from '../../core/text/characters.js';
import { visibleMarkdown } from '../../core/text/visible.js';
import { roleInPrompt } from '../../core/work/prompts.js';
import { repositoryInBrief, titleInBrief } from '../../core/work/render-brief.js';
import { runBlock } from './block.js';

type Request = AgentRequest<unknown>;

const ROUTE = /^(?:- )?(.*?) *(?:→|->) *@(\S+)$/gm;
const WRITE_DOSSIER = String.raw`mkdir -p research; printf '# %s\n\nThe scripted agent knows nothing of it.\n' "$1" >"research/$1.md"`;
const WRITE_ROLE = String.raw`mkdir -p .armature/agents
  printf -- '---\nname: %s\ndescription: A scripted role.\n---\n\n## Expertise\n\nRead research/%s.md.\n' "$1" "$1" >".armature/agents/$1.md"`;

/** The idea as it stands is its own spec, so the blocks in it reach the planner. */
export async function design(request: Request, sandbox: Sandbox): Promise<object> {
  const { failure, output } = await runBlock('design', request, sandbox);
  if (failure !== undefined) return { message: failure };
  const title = titleOf(request);
  return { message: 'The spec follows the script.', spec: { title, body: output || textOf(request) || title } };
}

/** What the block prints, or else the spec, is read as a plan file. With no task in it, it is one task. */
export async function plan(request: Request, sandbox: Sandbox): Promise<object> {
  const { failure, output } = await runBlock('plan', request, sandbox);
  if (failure !== undefined) return { message: failure };
  const title = titleOf(request);
  const { header, tasks } = asPlan(output || textOf(request), title);
  const placed = tasks.map((task) => ({
    ...task,
    repository: /^\*\*Repository:\*\* *`?([\w./-]+)/m.exec(task.body)?.[1] ?? repositoryInBrief(request.prompt),
    criteria: [task.title],
  }));
  return { message: 'The plan follows the script.', plan: { title, header, tasks: placed } };
}

function asPlan(text: string, title: string): Omit<Plan, 'title'> {
  try {
    return parsePlan(text, title);
  } catch (error) {
    if (!(error instanceof NeedsPerson)) throw error;
    return { header: '', tasks: [{ id: '1', title, body: text, dependsOn: [] }] };
  }
}

export async function takeRole(request: Request, sandbox: Sandbox): Promise<object> {
  const { role, flavour, slug } = roleInPrompt(request.prompt);
  const { failure, output, found } = await runBlock(`role ${role}`, request, sandbox);
  const title = `The ${role}'s turn`;
  if (failure !== undefined) return { title, body: failure, next: [{ what: 'The script failed.', to: 'user' }] };

  const writingAgent = flavour === 'write-agent';
  if (writingAgent && !found) {
    const name = slug.replace(/-\d+(?:-take\d+)?$/, '');
    await sandbox.run(['sh', '-ec', role === 'author' ? WRITE_ROLE : WRITE_DOSSIER, 'sh', name], {
      signal: request.signal,
    });
  }
  const routes = [...output.matchAll(ROUTE)].map(([, what, to]) => ({ what, to }));
  const usual =
    writingAgent && role === 'researcher' ? { what: 'Write the role', to: 'author' } : { what: 'Report', to: 'done' };
  const body = output.replace(ROUTE, '').trim() || `The scripted ${role} has nothing to add.`;
  return { title, body, next: routes.length > 0 ? routes : [usual] };
}

function titleOf({ prompt }: Request): string {
  return shorten(titleInBrief(prompt)?.replace(/^spec: */i, '') || 'Untitled', 200);
}

function textOf({ script }: Request): string {
  return visibleMarkdown(script).trim();
}
