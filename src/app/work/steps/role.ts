// One role's turn in a workstream.
import { loadRole } from '../../../agents/role-files.js';
import type { Change, Flavour } from '../../../core/run.js';
import { currentRun, type RoleTurn, type SavedChange } from '../../../core/work/entries.js';
import { attachmentsOf, roleInstructions } from '../../../core/work/prompts.js';
import { exact } from '../../../core/work/quoting.js';
import { findingsText } from '../../../core/work/render-entry.js';
import { type ResearchReport, type RoleReport, researchReport, roleReport } from '../../../core/work/reports.js';
import { BUILT_IN_ROLES, parseRole, ROLE_FILES, type Role, roleName } from '../../../core/work/roles.js';
import { routeOf, routeProblem } from '../../../core/work/workstream-router.js';
import type { Workspace } from '../../../git/workspace.js';
import { type AgentQuestion, ask, requireBudget, workstreamFiles } from '../ask.js';
import type { Project } from '../project.js';
import { type StepResult, threadOf } from '../run.js';
import { saveEdits } from '../save-change.js';
import type { StepContext } from './context.js';

export const FINDINGS_FILE = '-findings.md';

export async function performRoleTurn(name: string, context: StepContext): Promise<StepResult> {
  const { project, attempt, progress } = context;
  const { run, settings } = project;
  const thread = threadOf(run);
  const [opening] = currentRun(thread);
  if (opening?.kind !== 'workstream') throw new Error('Only a workstream has roles.');
  const { flavour } = opening;
  await requireBudget(run);
  const roles = await rolesFor(project, flavour);
  // A role's file may be deleted from the default branch while its question waits for an answer.
  const role = roles.find((each) => each.name === name) ?? roles[0];
  if (!role) throw new Error(`A ${flavour} workstream has no role.`);

  const researching = role.name === 'researcher';
  const readOnly = flavour === 'research';
  const workspace = await workspaceFor(context, researching);
  const files = await workstreamFiles(project, workspace, run.entries);
  const attachments = Object.fromEntries(attachmentsOf(thread).map((file) => [file.name, exact(file.text)]));
  await workspace.reset(progress.change.head, { ...attachments, ...files });
  const save = async (): Promise<SavedChange> =>
    readOnly
      ? { change: progress.change, empty: progress.empty }
      : saveEdits(context, workspace, `chore: keep the work of the ${role.name}`);
  attempt.salvage = save;

  const question: AgentQuestion<RoleReport | ResearchReport> = {
    step: 'role',
    instructions: roleInstructions(thread, { role, roles, opening, notes: workspace.notes }),
    model: settings.models[role.strong ? 'strong' : 'implement'],
    report: researching ? researchReport : roleReport,
    webSearch: researching,
  };
  const { report } = await ask(run, attempt, question, { workspace, files, readOnly });

  const { title, body, pullRequestTitle } = report;
  const kept = await save();
  const next = report.next.map(({ what, to }) => ({ what, to: roleName(to) }));
  const mustDeliver = flavour === 'write-agent' && routeOf({ next }) === 'done';
  const names = roles.map((each) => each.name);
  const problem =
    routeProblem(next, names) ?? (mustDeliver ? await missingDeliverable(project, kept.change) : undefined);
  const entry = { role: role.name, model: question.model, title, body, pullRequestTitle, next, problem, kept };
  return { entry: { kind: 'role', ...entry, files: filesOf(report, thread.length + 1) } };
}

/** The researcher has a sandbox of its own, which needs no setup and is the only one that may search the web. */
async function workspaceFor(
  { project, implementer, attempt, progress }: StepContext,
  researching: boolean,
): Promise<Workspace> {
  if (researching)
    return project.workspaces.open('research', attempt.signal, {
      reserve: (usd) => project.run.meter.reserve(usd),
      webSearch: true,
    });
  return (await implementer.resetTo(progress.change.head)).workspace;
}

/** Reads the default branch only, so that a workstream cannot write a role for itself. */
async function rolesFor({ run, mirror }: Project, flavour: Flavour): Promise<Role[]> {
  const { commit } = run.assignment.repository;
  const paths = await mirror.listFiles(commit);
  const roles = new Map<string, Role>();
  for (const name of BUILT_IN_ROLES[flavour]) {
    const role = parseRole(name, await loadRole(`workstream/${name}`));
    if (role) roles.set(name, role);
  }
  for (const path of ROLE_FILES.flatMap((pattern) => paths.filter((each) => pattern.test(each)))) {
    const role = parseRole(path, (await mirror.readFile(commit, path)) ?? '');
    if (role && (flavour === 'free' || roles.has(role.name))) roles.set(role.name, role);
  }
  return [...roles.values()];
}

/** Says which of a new role's two files the change lacks, if any. */
async function missingDeliverable({ mirror }: Project, change: Change): Promise<string | undefined> {
  const paths = (await mirror.changedFiles(change))
    .filter(({ status }) => status !== 'deleted')
    .map(({ path }) => path);
  if (!paths.some((path) => /^research\/.+\.md$/.test(path)))
    return 'It cannot be done yet: the change has no dossier in `research/`.';
  for (const path of paths.filter((each) => ROLE_FILES.some((pattern) => pattern.test(each))))
    if (parseRole(path, (await mirror.readFile(change.head, path)) ?? '')?.description) return undefined;
  return 'It cannot be done yet: the change has no role with a name and a description in `.armature/agents/`.';
}

/** The entry's number keeps its files apart from all earlier ones. */
function filesOf(report: RoleReport | ResearchReport, number: number): RoleTurn['files'] {
  const files = new Map(report.files.map(({ name, text }) => [`${number}-${name}`, text]));
  const findings = 'findings' in report && findingsText(report);
  if (findings) files.set(`${number}${FINDINGS_FILE}`, findings);
  return [...files].map(([name, text]) => ({ name, text }));
}
