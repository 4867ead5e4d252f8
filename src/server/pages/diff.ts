import type { FilePath } from '../../core/run.js';
import { revealed } from '../../core/text/characters.js';
import { type Content, type Html, html } from './html.js';
import { empty } from './parts.js';

const MAX_LINES = 5000;
const MAX_BYTES = 500_000;
const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

interface ChangedFile {
  name: string;
  /** Which commit of how many, such as `2/3`. A lone commit has none. */
  commit?: string;
  lines: string[];
}

/** `patch` is as `git format-patch` writes it, so a file appears once for each commit that changed it. */
export function diffView(path: FilePath | undefined, patch: Buffer | undefined): Content {
  if (!path || !patch) return empty('No change has been kept.');
  const download = html`<a href="${path}">Download the whole change</a>`;
  if (!path.endsWith('.patch')) return empty(html`This change is too large to show. ${download}.`);
  const lines = revealed(patch.toString('utf8', 0, MAX_BYTES)).split('\n');
  const isCut = patch.length > MAX_BYTES || lines.length > MAX_LINES;
  return [
    filesIn(lines.slice(0, MAX_LINES)).map(fileView),
    html`<p class="facts">${isCut && html`<span>Only the start is shown.</span>`}<span>${download}</span></p>`,
  ];
}

function filesIn(lines: string[]): ChangedFile[] {
  const files: ChangedFile[] = [];
  // Only a hunk's own counts say where it ends: a patch's signature and messages look like its lines.
  let [before, after] = [0, 0];
  let commit: string | undefined;
  for (const line of lines) {
    const hunk = HUNK.exec(line);
    if (before + after > 0) {
      if (!/^[+\\]/.test(line)) before--;
      if (!/^[-\\]/.test(line)) after--;
      files.at(-1)?.lines.push(line);
    } else if (line.startsWith('Subject: [PATCH')) {
      commit = /^[^\]]* (\d+\/\d+)\]/.exec(line)?.[1];
    } else if (line.startsWith('diff --git ')) {
      files.push({ name: / "?b\/(.*?)"?$/.exec(line)?.[1] ?? line, commit, lines: [] });
    } else if (hunk) {
      [before, after] = [Number(hunk[1] ?? 1), Number(hunk[2] ?? 1)];
      files.at(-1)?.lines.push(line);
    }
  }
  return files;
}

function fileView({ name, commit, lines }: ChangedFile): Html {
  const total = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  const body = lines.map((line) => html`<span class="${KINDS[line.charAt(0)]}">${line}</span>`);
  return html`<section class="diff">
    <header><code>${name}</code><span class="totals">${commit && html`<small>Commit ${commit}</small>`} <ins>+${total('+')}</ins> <del>−${total('-')}</del></span></header>
    ${lines.length > 0 && html`<div class="scroll" tabindex="0"><pre>${body}</pre></div>`}
  </section>`;
}
