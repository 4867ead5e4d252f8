// The roles of a workstream: Markdown files with a name and a description in their front matter.
import { parseDocument } from 'yaml';
import { z } from 'zod';
import type { Flavour } from '../run.js';
import { shorten } from '../text/characters.js';
import { visibleMarkdown } from '../text/visible.js';

export interface Role {
  name: string;
  /** One line, by which other roles choose it. */
  description: string;
  strong: boolean;
  text: string;
}

/** The first role in each list goes first. Only a free workstream also gets the roles that the repository adds. */
export const BUILT_IN_ROLES = {
  free: ['coordinator', 'researcher', 'developer', 'critic', 'author'],
  research: ['researcher'],
  'write-agent': ['researcher', 'author'],
} as const satisfies Record<Flavour, string[]>;

/** Of two roles with one name, the later wins. */
export const ROLE_FILES = [/^\.claude\/agents\/.+\.md$/i, /^\.armature\/agents\/.+\.md$/i];

const RESERVED = ['user', 'done', 'armature', 'readme', ''];
const FRONT_MATTER = /^\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)/s;
const MAX_ROLE_LENGTH = 40_000;
const MAX_DESCRIPTION_LENGTH = 400;

export function roleName(typed: string): string {
  return typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
}

/** Returns undefined for a file that does not define a role. */
export function parseRole(path: string, source: string): Role | undefined {
  const file = source.replace(/\r\n?/g, '\n');
  // Pasted text has no-break spaces, which YAML takes for letters.
  const [whole = '', matter = ''] = FRONT_MATTER.exec(file.replace(/\p{Zs}/gu, ' ')) ?? [];
  const document = parseDocument(matter, { schema: 'failsafe' });
  // Claude Code accepts descriptions that are not YAML, with a colon in them, say.
  const field = (key: string): string =>
    (document.errors.length === 0
      ? z.string().safeParse(document.get(key)).data
      : new RegExp(`^${key}:(.*)`, 'm').exec(matter)?.[1]
    )?.trim() ?? '';
  const name = roleName(field('name') || path.replace(/^.*\/|\.md$/gi, ''));
  const text = visibleMarkdown(shorten(file.slice(whole.length), MAX_ROLE_LENGTH)).trim();
  if (RESERVED.includes(name) || !text) return undefined;
  const description = shorten(visibleMarkdown(field('description')).replace(/\s+/g, ' '), MAX_DESCRIPTION_LENGTH);
  return { name, description, strong: /opus|strong/i.test(field('model')), text };
}
