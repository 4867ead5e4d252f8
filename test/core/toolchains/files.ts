import { inferRecipe } from '../../../src/core/toolchains/infer.js';

export const filesOf = (files) => ({ paths: Object.keys(files), read: async (path: string) => files[path] });

export const recipeOf = (files, settings = {}) => inferRecipe(settings, filesOf(files), 'main');

export async function commandsOf(files, settings = {}) {
  const { setup, verify } = await recipeOf(files, settings);
  return { setup: setup.map(({ text }) => text), verify: verify.map(({ text }) => text) };
}
