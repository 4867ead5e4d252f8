// Checks all that Armature depends on. One check that cannot be made never hides the others.
import pMap from 'p-map';
import { messageOf, NeedsPerson } from '../../core/errors.js';
import type { Board, Repository } from '../../core/facts.js';
import { appFindings } from '../../core/operations/app-findings.js';
import {
  aliasFindings,
  boardFinding,
  collisionFinding,
  repositoryFindings,
  statusFindings,
  unreachableFinding,
} from '../../core/operations/board-findings.js';
import { type Diagnostic, failure, type Remedy, warning } from '../../core/operations/findings.js';
import { type RepoName, repoOf } from '../../core/refs.js';
import { type BoardChoice, nameOfBoard } from '../../core/settings/board-choice.js';
import { parseSettings } from '../../core/settings/parse.js';
import type { Settings } from '../../core/settings/settings.js';
import { codeSpan } from '../../core/text/inert.js';
import type { GitHubApp } from '../../github/app.js';
import { ensureStatus, listCards } from '../../github/columns.js';
import { ensureLabel, readLabels } from '../../github/labels.js';
import { readManifest } from '../config/app-manifest.js';
import { aliasesOf, type Configured, readConfigured, readInstalledRepositories } from '../repositories.js';
import { NO_BOARD } from './board.js';
import { diagnoseBuilds } from './builds.js';
import { checked } from './checked.js';
import type { OperationContext } from './context.js';
import { readAliases } from './references.js';
import { send, type Write, type WriteReport } from './writes.js';

const LABEL = { color: '1a7f37', description: 'Armature works this issue' };

/** Checks the boards, the repositories and, given `app`, the App itself. `diagnoseHost` checks the machine. */
export async function diagnose(context: OperationContext, app?: GitHubApp): Promise<Diagnostic[]> {
  const findings = await Promise.all([checked('Repository', () => diagnoseWork(context)), app ? diagnoseApp(app) : []]);
  // Many repositories can share a board, and a problem with it.
  return [...new Map(findings.flat().map((finding) => [JSON.stringify(finding), finding])).values()];
}

export function diagnoseApp(app: GitHubApp): Promise<Diagnostic[]> {
  return checked('App', async () => {
    const { default_permissions: permissions, default_events: events } = readManifest();
    return appFindings(await app.registration(), { permissions, events });
  });
}

/** Adds the labels and statuses that `findings` report as missing. No card is moved, and no status renamed or removed. */
export function applyRemedies(context: OperationContext, findings: Diagnostic[]): Promise<WriteReport> {
  const { github } = context;
  const writeFor = (remedy: Remedy): Write =>
    remedy.kind === 'label'
      ? {
          does: `add the label ${codeSpan(remedy.name)} to ${remedy.repo}`,
          send: () => ensureLabel(github, remedy.repo, { name: remedy.name, ...LABEL }),
        }
      : {
          does: `add the status ${codeSpan(remedy.name)}`,
          send: () => ensureStatus(github, remedy.field, remedy.name, remedy.before),
        };
  const writes = findings.flatMap(({ remedy }) => (remedy ? writeFor(remedy) : []));
  return send(context, writes);
}

async function diagnoseWork(context: OperationContext): Promise<Diagnostic[]> {
  const { github, ceiling, home } = context;
  const isApp = context.actingAs === 'app';
  const read = (names: RepoName[]): Promise<Configured[]> => readConfigured(github, names, ceiling);
  const repositoriesIn = (configured: Configured[]): Repository[] => configured.map(({ repository }) => repository);
  const known = isApp ? await readInstalledRepositories(github, ceiling) : await read(home ? [home] : []);

  const { boards, findings } = await diagnoseBoards(context, known);
  const onBoards: RepoName[] = [];
  for (const board of boards) {
    const cards = await listCards(github, board, 'is:open');
    const issues = cards.flatMap(({ issue }) => issue?.ref ?? []);
    const hidden = cards.filter(({ kind }) => kind === 'hidden').length;
    findings.push(collisionFinding(issues));
    if (isApp) findings.push(...unreachableFinding(issues, repositoriesIn(known), hidden));
    else onBoards.push(...issues.map(repoOf));
  }

  const all = [...known, ...(await read(onBoards.filter((name) => name !== known[0]?.repository.name)))];
  const live = all.filter(({ repository }) => !repository.archived);
  const ofRepository = async (each: Configured): Promise<Diagnostic[]> =>
    repositoryFindings(each, await readLabels(github, each.repository.name));
  const aliases = isApp ? aliasesOf(known) : await readAliases(context, onBoards);
  return [
    ...findings,
    ...(await diagnoseBuilds(context, live)),
    ...(await pMap(live, ofRepository, { concurrency: 8 })).flat(),
    ...aliasFindings(aliases, repositoriesIn(all)),
  ];
}

async function diagnoseBoards(
  context: OperationContext,
  repositories: Configured[],
): Promise<{ boards: Board[]; findings: Diagnostic[] }> {
  const findings: Diagnostic[] = [];
  const uses = new Map<string, { choice: BoardChoice; users: { settings: Settings; private: boolean }[] }>();
  const usable = repositories.filter(({ problem }) => !problem);
  for (const each of usable.length > 0 ? usable : [undefined]) {
    const settings = each?.settings ?? parseSettings(undefined, context.ceiling);
    const more = { private: each?.repository.private ?? false };
    const subject = each ? ` for ${each.repository.name}` : '';
    try {
      const checkout = context.boards.checkoutOf(each?.repository.name);
      if (checkout?.problem) throw new NeedsPerson(checkout.problem);
      const candidates = { repository: settings.board, linked: each?.repository.linkedBoards };
      const choice = context.boards.choose(candidates, each?.repository.name);
      if (!choice) findings.push(warning('Board', `None is configured or linked${subject}.`, NO_BOARD, more));
      else {
        const name = nameOfBoard(choice.address).toLowerCase();
        const user = { settings: checkout?.settings ?? settings, ...more };
        uses.set(name, { choice, users: [...(uses.get(name)?.users ?? []), user] });
      }
    } catch (error) {
      findings.push(failure('Board', `None can be chosen${subject}. ${messageOf(error)}`, undefined, more));
    }
  }

  const boards: Board[] = [];
  for (const { choice, users } of uses.values()) {
    const more = { private: users.every((user) => user.private) };
    try {
      context.boards.forget(choice.address);
      const board = await context.boards.read(context.github, choice.address);
      boards.push(board);
      const found = [
        boardFinding(board, choice.source),
        ...users.flatMap(({ settings }) => statusFindings(board, settings)),
      ];
      findings.push(...found.map((finding) => ({ ...finding, ...more })));
    } catch (error) {
      if (!(error instanceof NeedsPerson)) throw error;
      findings.push(failure('Board', error.message, undefined, more));
    }
  }
  return { boards, findings };
}
