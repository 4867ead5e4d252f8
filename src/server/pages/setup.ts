import type { Manifest } from '../../app/config/app-manifest.js';
import { type SetupStep, STEPS } from '../../app/setup/setup.js';
import { type Diagnostic, verdictOf } from '../../core/operations/findings.js';
import type { ListedBoard } from '../../github/boards.js';
import { type Content, html, safeUrl } from './html.js';
import type { PageContent } from './layout.js';
import { markdown } from './markdown.js';
import { capitalised, check } from './parts.js';

const MARKS = { ok: 'good', warning: 'doubtful', failure: 'failed' } as const;

function stepPage(current: SetupStep, title: string, content: Content): PageContent {
  const steps = STEPS.map(
    (step) => html`<li ${step === current && html`aria-current="step"`}>${capitalised(step)}</li>`,
  );
  return {
    title,
    body: html`<section class="card narrow"><ol class="steps">${steps}</ol><h1>${title}</h1>${content}</section>`,
  };
}

export function appPage(publicUrl: string | undefined, isFixed: boolean): PageContent {
  return stepPage(
    'app',
    'Create your GitHub App',
    html`<p>Armature runs as an App of your own. GitHub creates it from a manifest, and its keys stay on this machine.</p>
    <form method="post" action="/setup/app" class="fields">
      <label>Organization<input name="organization" required autofocus autocapitalize="none" placeholder="acme">
        <small>It owns the App, the repositories and the board. You must be one of its owners.</small></label>
      <label>Public URL, if this service has one<input name="publicUrl" type="url" value="${publicUrl}" ${isFixed && html`readonly`} placeholder="https://armature.example.com">
        <small>With one, GitHub sends webhooks. Without, Armature asks GitHub for news, which is a little slower.</small></label>
      <button class="primary">Continue</button>
    </form>`,
  );
}

export function manifestPage(manifest: Manifest, registrationUrl: string): PageContent {
  const allowed = (level: string): string =>
    Object.keys(manifest.default_permissions)
      .filter((name) => manifest.default_permissions[name] === level)
      .map((name) => name.replaceAll('_', ' '))
      .join(', ');
  return stepPage(
    'app',
    'What the App may do',
    html`<ul class="checks">${[
      check('good', `Write: ${allowed('write')}.`),
      check('good', `Read: ${allowed('read')}.`),
      check('open', 'It cannot change your workflows, and Armature never merges.'),
    ]}</ul>
    <p>GitHub will suggest the name “${manifest.name}”, which you can change there.</p>
    <form method="post" action="${registrationUrl}">
      <input type="hidden" name="manifest" value="${JSON.stringify(manifest)}">
      <button class="primary">Create the App on GitHub</button>
    </form>`,
  );
}

export function installPage(installUrl: string): PageContent {
  return stepPage(
    'install',
    'Install the App',
    html`<p>The App exists. Choose the repositories that it may work in, and GitHub brings you back here.</p>
      <a class="button primary" href="${safeUrl(installUrl)}">Install it on GitHub</a>`,
  );
}

export function modelPage(): PageContent {
  return stepPage(
    'model',
    'Choose the agent',
    html`<p>The key stays with the service, and never enters an agent's container. Each item, epic and day has a budget.</p>
    <form method="post" action="/setup/model" class="fields">
      <label>Agent<select name="agent">
        <option value="claude-code">Claude Code, with an Anthropic key</option>
        <option value="codex">Codex, with an OpenAI key</option>
      </select></label>
      <label>API key<input name="key" type="password" required autofocus autocomplete="off"></label>
      <button class="primary">Save the key</button>
    </form>`,
  );
}

export function boardPage(boards: ListedBoard[]): PageContent {
  const options = boards.map(
    ({ owner, number, title }) =>
      html`<option value="github:${owner}/${number}">${title} (${owner}/${number})</option>`,
  );
  return stepPage(
    'board',
    'Pick the board',
    html`<p>Armature claims its work on a Projects board, and moves each card along. It works without one too.</p>
    <form method="post" action="/setup/board" class="fields">
      <label>Board<select name="board" autofocus>${options}<option value="">Whichever board each repository uses, if any</option></select></label>
      <button class="primary">Use this board</button>
    </form>`,
  );
}

export function checkPage(findings: Diagnostic[]): PageContent {
  const worstFirst = (['failure', 'warning', 'ok'] as const).flatMap((kind) =>
    findings.filter(({ result }) => result === kind),
  );
  const lines = worstFirst.map(({ result, check: name, says, items = [], fix, detail }) =>
    check(MARKS[result], [
      markdown([`**${name}.** ${says}`, ...items].join('\n- ')),
      markdown(fix ?? ''),
      result !== 'ok' && detail && html`<small>${detail}</small>`,
    ]),
  );
  const hasFailed = worstFirst[0]?.result === 'failure';
  return stepPage(
    'check',
    verdictOf(findings),
    html`<form method="post" action="/setup/finish" class="choices">
      <button class="${!hasFailed && 'primary'}">${hasFailed ? 'Start anyway' : 'Start Armature'}</button>
      ${findings.some(({ remedy }) => remedy) && html`<button formaction="/setup/fix">Add what is missing</button>`}
      <a class="button ${hasFailed && 'primary'}" href="/">Check again</a>
    </form>
    <ul class="checks">${lines}</ul>
    <p>You can still change <a href="/?change=model">the agent and its key</a>, or <a href="/?change=board">the board</a>.</p>`,
  );
}

export function closedPage(settingsPath: string, nextUrl: string): PageContent {
  return stepPage(
    'check',
    'Armature is starting',
    html`<p>Your settings and secrets are in <code>${settingsPath}</code>, which only you can read. Setup is now closed.</p>
    <p>The first start builds the agents' image, which takes a few minutes. The terminal shows its progress, and this page moves on by itself.</p>
    <a class="button" href="${nextUrl}" data-when-ready>Sign in and write a first issue</a>`,
  );
}
