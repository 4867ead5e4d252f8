import { NeedsPerson } from '../errors.js';
import { type Ref, type RepoName, refSchema } from '../refs.js';
import { shorten, withoutInvisible } from './characters.js';
import { blockersNamedIn } from './dependencies.js';
import { codeSpan } from './inert.js';
import { TOO_COMPLEX } from './markdown.js';
import { nearest } from './names.js';

/** Each alias, with every repository that claims it. */
export type Aliases = ReadonlyMap<string, readonly RepoName[]>;

/** Aliases cost a read of every repository, so a caller can skip loading them until this is thrown. */
export class UnknownAlias extends NeedsPerson {}

/** Each costs a read of GitHub in every pass. No epic has more children than this. */
export const MAX_DEPENDENCIES = 250;
const MAX_ECHO_LENGTH = 100;
const ISSUE_URL = /^(?:https?:\/\/)?([^/\s]+)\/([^/\s]+\/[^/\s]+)\/(?:issues|pull)\/(\d+)(?:[/?#]\S*)?$/i;
/** Other forges have addresses of the same shape, which must not be taken for a GitHub repository's. */
const GITHUB_HOST = /(?:^|\.)(?:github|ghe)\.|^(?:localhost|127\.0\.0\.1)(?::\d+)?$/i;

/** Reads `owner/repo#n`, `alias#n` or an issue's URL. The message of what it throws is Markdown, and safe to post. */
export function parseRef(text: string, aliases: Aliases = new Map()): Ref {
  const typed = withoutInvisible(text)
    .normalize('NFKC')
    .trim()
    .replace(/^[`<]|[`>]$/g, '');
  const shown = codeSpan(shorten(typed, MAX_ECHO_LENGTH));
  const [, bare] = /^(?:#|gh-)?(\d{1,9})$/i.exec(typed) ?? [];
  if (bare) {
    throw new NeedsPerson(
      `${shown} names no repository, and on a board the same number can be several issues. Write \`owner/repo#${bare}\`.`,
    );
  }
  const ref = refSchema.safeParse(qualify(typed, aliases));
  if (ref.success) return ref.data;
  throw new NeedsPerson(`${shown} is not an issue. Write \`owner/repo#12\`, \`alias#12\` or the issue's GitHub URL.`);
}

function qualify(typed: string, aliases: Aliases): string {
  const [, host = '', repo, number] = ISSUE_URL.exec(typed) ?? [];
  if (GITHUB_HOST.test(host)) return `${repo}#${number}`;
  const [, alias, aliased] = /^([\w.-]{1,100})#(\d{1,9})$/.exec(typed) ?? [];
  return alias ? `${repositoryCalled(alias, aliases, `#${aliased}`)}#${aliased}` : typed;
}

/** `rest` is what was typed after the alias, so that the advice can show the full reference. */
export function repositoryCalled(alias: string, aliases: Aliases, rest = ''): RepoName {
  const shown = codeSpan(shorten(alias, MAX_ECHO_LENGTH));
  const claimants = [...aliases].find(([name]) => name.toLowerCase() === alias.toLowerCase())?.[1] ?? [];
  const [first, second] = claimants;
  if (first && !second) return first;
  if (first) {
    throw new NeedsPerson(
      `${claimants.map(codeSpan).join(' and ')} each claim the alias ${shown}. Change \`alias\` in the ` +
        `\`.armature.json\` of all but one, and until then write it in full, as in \`${first}${rest}\`.`,
    );
  }
  const meant = nearest(alias, [...aliases.keys()]);
  const advice = meant
    ? `Did you mean ${codeSpan(meant + rest)}?`
    : `Write \`owner/repo${rest}\`, or set \`alias\` in that repository's \`.armature.json\`.`;
  throw new UnknownAlias(`No repository has the alias ${shown}. ${advice}`);
}

/**
 * Returns the blockers that an issue's body names. `#12` is in `home`, and without one is refused. Problems are
 * Markdown, and safe to post.
 */
export function readDependencies(
  body: string,
  aliases?: Aliases,
  home?: RepoName,
): { refs: Ref[]; problems: string[] } {
  const named = blockersNamedIn(body);
  if (!named) return { refs: [], problems: [`What this issue depends on is unknown: ${TOO_COMPLEX}.`] };
  if (named.length > MAX_DEPENDENCIES) {
    const problem = `As blockers it names ${named.length} issues, and the limit is ${MAX_DEPENDENCIES}.`;
    return { refs: [], problems: [`${problem} Depend on their epic instead.`] };
  }

  const refs = new Map<string, Ref>();
  const problems: string[] = [];
  for (const typed of named) {
    try {
      const ref = parseRef(home ? qualifiedIn(home, typed) : typed, aliases);
      if (!refs.has(ref.toLowerCase())) refs.set(ref.toLowerCase(), ref);
    } catch (error) {
      if (!(error instanceof NeedsPerson)) throw error;
      problems.push(error.message);
    }
  }
  return { refs: [...refs.values()], problems };
}

/** Qualifies a mention as GitHub does in the text of an issue in `home`. */
export function qualifiedIn(home: RepoName, mention: string): string {
  return mention.replace(/^(?:#|gh-)/i, `${home}#`);
}
