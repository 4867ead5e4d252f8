import type { Viewer } from '../../app/dashboard/viewers.js';
import { type Content, type Html, html } from './html.js';

const SECTIONS = { Work: '/', Spend: '/spend', Health: '/health' };

export interface PageContent {
  title: string;
  section?: keyof typeof SECTIONS;
  /** The browser keeps it up to date. */
  live?: boolean;
  body: Content;
}

export function layout({ title, section, live, body }: PageContent, viewer?: Viewer): Html {
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Armature</title>
  <link rel="icon" href="/assets/icon.svg">
  ${['base', 'forms', 'work', 'item'].map((sheet) => html`<link rel="stylesheet" href="/assets/${sheet}.css">`)}
  <script type="module" src="/assets/page.js"></script>
</head>
<body>
  <a class="skip" href="#main">Skip to the content</a>
  <header class="bar">
    <a class="brand" href="/"><img src="/assets/icon.svg" alt="" width="24" height="24"><span>Armature</span></a>
    ${viewer && navigation(section, viewer)}
  </header>
  <main id="main" ${live && html`data-live`}>${body}</main>
  <p id="offline" role="status" hidden>Armature is not answering. This page will catch up when it does.</p>
</body>
</html>`;
}

function navigation(current: PageContent['section'], viewer: Viewer): Html {
  const signOut = ({ login }: { login: string }): Html =>
    html`<form method="post" action="/auth/sign-out"><span>${login}</span><button class="quiet">Sign out</button></form>`;
  return html`<nav aria-label="Sections">${Object.entries(SECTIONS).map(([name, path]) => tab(path, name, name === current))}</nav>
    ${viewer.kind === 'person' && signOut(viewer)}`;
}

export function tab(path: string, name: string, isCurrent: boolean): Html {
  return html`<a href="${path}" ${isCurrent && html`aria-current="page"`}>${name}</a>`;
}

/** A page that says one thing. */
export function notice(title: string, ...content: Content[]): PageContent {
  return { title, body: html`<section class="card narrow"><h1>${title}</h1>${content}</section>` };
}
