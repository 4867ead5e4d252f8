// A repository's guides for agents and contributors, and the files that they import with `@path`.
import { posix } from 'node:path';
import { shorten } from '../../core/text/characters.js';
import { isCode, nodesOf, parseMarkdown, spanOf, within } from '../../core/text/markdown.js';
import { visibleMarkdown } from '../../core/text/visible.js';
import type { ProjectFiles } from '../../core/toolchains/project-files.js';
import { exact } from '../../core/work/quoting.js';
import type { Guide } from '../../core/work/render-brief.js';

const GUIDES = [/^AGENTS\.md$/i, /^CLAUDE\.md$/i, /^\.claude\/CLAUDE\.md$/i, /^(\.github\/|docs\/)?CONTRIBUTING\.md$/i];
const IMPORT = /(?<![\p{L}\p{N}\\])@(?:"([^"\r\n]+)"|((?:\\ |\S){1,400}))/gu;
/** What can follow a path in a sentence: punctuation, emphasis or a `#section`. */
const AFTER_PATH = /(?![/-])\p{P}|$/gu;
const MAX_GUIDE_LENGTH = 40_000;
const MAX_TOTAL_LENGTH = 200_000;

/** Returns each file once: first the guides, and then the files that they import. */
export async function readGuides(files: ProjectFiles): Promise<Guide[]> {
  const known = new Set(files.paths);
  // The loop below adds each guide's imports to this set, and so visits them too.
  const wanted = new Set(GUIDES.flatMap((pattern) => files.paths.find((path) => pattern.test(path)) ?? []));
  // One guide is often a symbolic link to another, so repeated contents are skipped.
  const sources = new Set<string>();
  const guides: Guide[] = [];
  let room = MAX_TOTAL_LENGTH;
  for (const path of wanted) {
    if (room <= 0) {
      guides.push({ path, text: '(Armature left this file out: the guides are too long.)' });
      continue;
    }
    const source = await files.read(path);
    if (!source || source.includes('\0') || sources.has(source)) continue;
    sources.add(source);
    const isMarkdown = /\.(?:md|markdown)$/i.test(path);
    const text = (isMarkdown ? visibleMarkdown : exact)(shorten(source, MAX_GUIDE_LENGTH)).trimEnd();
    guides.push({ path, text });
    room -= text.length;
    if (isMarkdown) for (const imported of importsIn(text, posix.dirname(path), known)) wanted.add(imported);
  }
  return guides;
}

/** An import is outside code, and names a file from the guide's own directory, or else from the root. */
function importsIn(markdown: string, directory: string, known: Set<string>): string[] {
  const tree = markdown.includes('@') ? parseMarkdown(markdown) : undefined;
  if (!tree) return [];
  const isInCode = within(nodesOf(tree).filter(isCode).map(spanOf));
  return [...markdown.matchAll(IMPORT)]
    .filter(({ index }) => !isInCode(index))
    .flatMap(([, inQuotes, bare = '']) => {
      const typed = inQuotes ?? bare.replaceAll('\\ ', ' ');
      const longestFirst = [...typed.matchAll(AFTER_PATH)].map(({ index }) => typed.slice(0, index)).reverse();
      const paths = longestFirst.flatMap((name) => [posix.join(directory, name), posix.normalize(name)]);
      return paths.find((path) => known.has(path)) ?? [];
    });
}
