import { z } from 'zod';

export type RepoName = `${string}/${string}`;
/** An issue or pull request, always with its repository: numbers collide on a board that spans several. */
export type Ref = `${RepoName}#${number}`;

const REPO_NAME = /^[\w-]+\/[\w.-]+$/;
const REF = /^[\w-]+\/[\w.-]+#[1-9]\d{0,8}$/;

export const repoNameSchema = z.custom<RepoName>((value) => typeof value === 'string' && REPO_NAME.test(value));
export const refSchema = z.custom<Ref>((value) => typeof value === 'string' && REF.test(value));

export function refOf(repo: RepoName, number: number): Ref {
  return `${repo}#${number}`;
}

export function refsOf(all: readonly { ref: Ref }[]): Ref[] {
  return all.map(({ ref }) => ref);
}

export function repoOf(ref: Ref): RepoName {
  return ref.slice(0, ref.indexOf('#')) as RepoName;
}

export function numberOf(ref: Ref): number {
  return Number(ref.slice(ref.indexOf('#') + 1));
}

export function splitRepo(name: RepoName): { owner: string; repo: string } {
  const slash = name.indexOf('/');
  return { owner: name.slice(0, slash), repo: name.slice(slash + 1) };
}
