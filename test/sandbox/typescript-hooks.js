// Lets a plain Node process import src/ without a build.
import { fileURLToPath } from 'node:url';
import { transformFile } from '@swc/core';

const SOURCE = new URL('../../src/', import.meta.url).href;

export function resolve(specifier, context, next) {
  const isSource = specifier.startsWith('.') && new URL(specifier, context.parentURL).href.startsWith(SOURCE);
  return next(isSource ? specifier.replace(/\.js$/, '.ts') : specifier, context);
}

export async function load(url, context, next) {
  if (!url.startsWith(SOURCE)) return next(url, context);
  const { code } = await transformFile(fileURLToPath(url), { jsc: { target: 'es2023' } });
  return { format: 'module', source: code, shortCircuit: true };
}
