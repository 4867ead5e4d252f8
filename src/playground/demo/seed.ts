// The demo's two small projects, and an epic across them with a diamond in it.
import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FiledIssue, Person } from '../person.js';

export const REPOSITORIES = ['cart', 'storefront'];

const CHILDREN = [
  { file: 'money', repo: 'cart', title: 'Round shares of an amount', after: [] },
  { file: 'discount', repo: 'cart', title: 'Take discount codes', after: ['money'] },
  { file: 'tax', repo: 'cart', title: 'Charge tax by region', after: ['money'] },
  { file: 'checkout', repo: 'cart', title: 'Total an order', after: ['discount', 'tax'] },
  { file: 'price', repo: 'storefront', title: 'Show prices in euros', after: [] },
  { file: 'summary', repo: 'storefront', title: 'Show an order summary', after: ['price'] },
];

export interface DemoIssue extends FiledIssue {
  title: string;
}

export async function seed(maintainer: Person): Promise<{ epic: DemoIssue; children: DemoIssue[] }> {
  await Promise.all(REPOSITORIES.map(async (name) => maintainer.createRepository(name, await readProject(name))));
  const title = 'Epic: Discounts and tax at checkout';
  const epic = { ...(await maintainer.fileIssue('cart', title, await readIssue('epic'))), title };
  const children = new Map<string, DemoIssue>();
  for (const { file, repo, title, after } of CHILDREN) {
    const blockedBy = after.flatMap((blocker) => children.get(blocker) ?? []);
    children.set(file, {
      ...(await maintainer.fileIssue(repo, title, await readIssue(file), { parent: epic, blockedBy })),
      title,
    });
  }
  return { epic, children: [...children.values()] };
}

function readIssue(name: string): Promise<string> {
  return readFile(new URL(`issues/${name}.md`, import.meta.url), 'utf8');
}

async function readProject(name: string): Promise<Record<string, string>> {
  const root = fileURLToPath(new URL(`projects/${name}`, import.meta.url));
  const files = (await readdir(root, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [relative(root, path), await readFile(path, 'utf8')])),
  );
}
