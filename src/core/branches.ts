import slugify from '@sindresorhus/slugify';
import { numberOf, type Ref } from './refs.js';

/** Armature pushes nowhere else. */
export const BRANCH_PREFIX = 'armature/';
const MAX_SLUG_LENGTH = 40;

/** A later attempt gets a branch of its own, so that starting over overwrites nobody's commits. */
export function branchFor(ref: Ref, title: string, attempt: number): string {
  const slug = slugify(title, { decamelize: false }).slice(0, MAX_SLUG_LENGTH).replace(/-$/, '') || 'work';
  const { start, end } = aroundSlug(ref, attempt);
  return `${start}${slug}${end}`;
}

/** What an attempt's branch is known by, whatever the title has become since. */
export function aroundSlug(ref: Ref, attempt: number): { start: string; end: string } {
  return { start: `${BRANCH_PREFIX}issue-${numberOf(ref)}-`, end: attempt > 1 ? `-${attempt}` : '' };
}

export function issueNumberOfBranch(branch: string): number | undefined {
  const digits = /^armature\/issue-([1-9]\d{0,8})-/.exec(branch)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
