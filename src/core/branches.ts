import slugify from '@sindresorhus/slugify';
import { numberOf, type Ref } from './refs.js';

/** Armature pushes nowhere else. */
export const BRANCH_PREFIX = 'armature/';
const MAX_SLUG_LENGTH = 40;

/** A later attempt gets a branch of its own, so that starting over overwrites nobody's commits. */
export function branchFor(ref: Ref, title: string, attempt: number): string {
  const slug = slugify(title, { decamelize: false }).slice(0, MAX_SLUG_LENGTH).replace(/-$/, '') || 'work';
  return `${BRANCH_PREFIX}issue-${numberOf(ref)}-${slug}${attempt > 1 ? `-${attempt}` : ''}`;
}

export function issueNumberOfBranch(branch: string): number | undefined {
  const digits = /^armature\/issue-([1-9]\d{0,8})-/.exec(branch)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
