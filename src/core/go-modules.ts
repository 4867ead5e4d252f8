import pMap from 'p-map';
import type { ProjectFiles } from './toolchains/project-files.js';

const MANIFEST = /(^|\/)go\.(mod|work)$/;
const CHECKSUMS = /(^|\/)go(\.work)?\.sum$/;
/** In all of these files, a module that has to be fetched stands before its version. */
const MODULE = /(?:^|\s)"?([\w.~/-]+)"?[ \t]+"?v\d/g;

/** The modules that the project depends on. Returns `undefined` for a project without Go. */
export async function goModulesOf({ paths, read }: ProjectFiles): Promise<string[] | undefined> {
  if (!paths.some((path) => MANIFEST.test(path))) return undefined;
  const files = paths.filter((path) => MANIFEST.test(path) || CHECKSUMS.test(path));
  const modules = await pMap(files, async (path) => modulesIn((await read(path)) ?? ''), { concurrency: 8 });
  return [...new Set(modules.flat())];
}

function modulesIn(text: string): string[] {
  return [...text.replace(/(^|\s)\/\/.*/g, '').matchAll(MODULE)].map(([, module = '']) => module);
}
