// The variables that choose the agent and its sandbox.
import { z } from 'zod';
import { parseRegistry } from '../../gateway/packages/registries.js';
import { DEFAULT_CONTAINER_LIMITS } from '../../sandbox/docker/confinement.js';
import { DEFAULT_CACHE_GB } from '../../sandbox/docker/provider.js';
import { agentVariables } from './agents.js';
import { amount, oneOf, parsedBy, whole } from './values.js';

export const runtimeVariables = {
  ...agentVariables,
  ARMATURE_SANDBOX: oneOf('docker', 'process').default('docker').describe('docker or process'),
  ARMATURE_BASE_IMAGE: z.string().optional().describe('the image that the agent image is built from'),
  ARMATURE_PACKAGE_HOSTS: listOf(parseRegistry).describe(
    'registries between commas, such as npm.example.com,https://user:password@pypi.example.com',
  ),
  ARMATURE_PRIVATE_SUBMODULES: listOf(parsePair).describe('pairs between commas, such as acme/shop=acme/theme'),
  ARMATURE_BOX_MEMORY_MB: whole.min(64).default(DEFAULT_CONTAINER_LIMITS.memoryMb).describe('megabytes, such as 4096'),
  ARMATURE_BOX_CPUS: amount.min(0.1).default(DEFAULT_CONTAINER_LIMITS.cpus).describe('a number of cores, such as 2'),
  ARMATURE_IMAGE_CACHE_GB: amount.default(DEFAULT_CACHE_GB).describe('gigabytes, such as 20'),
  ARMATURE_MIRRORS_GB: amount.default(20).describe('gigabytes, such as 20'),
};

function listOf<Entry>(read: (text: string) => Entry): z.ZodDefault<z.ZodType<Entry[], string>> {
  return parsedBy((text) => (text.match(/[^\s,]+/g) ?? []).map(read)).default([]);
}

function parsePair(text: string): string {
  if (!/^[\w-]+\/[\w.-]+=[\w-]+\/[\w.-]+$/.test(text)) throw new Error(`${text} is not parent=submodule`);
  return text.toLowerCase();
}
