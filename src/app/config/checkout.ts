// The variables of a command that may be run in anybody's checkout, whose `.env` must not say where a secret is sent.
import { statSync } from 'node:fs';
import { NeedsPerson } from '../../core/errors.js';
import { readVariables, setIn, type Variables, withSaved } from './environment.js';

const GITHUB_SECRETS = ['PRIVATE_KEY', 'PRIVATE_KEY_PATH', 'ARMATURE_BOARD_TOKEN'];
const SENT_TO = {
  GITHUB_API_URL: GITHUB_SECRETS,
  GHE_HOST: GITHUB_SECRETS,
  ANTHROPIC_BASE_URL: ['ANTHROPIC_API_KEY'],
  OPENAI_BASE_URL: ['OPENAI_API_KEY'],
};

/** The variables for a command that acts with a person's token. */
export function personalVariables(): Variables {
  const { ARMATURE_BOARD, ARMATURE_DRY_RUN } = dotEnv();
  const given = setIn(process.env);
  return { ...withSaved(given), ...setIn({ ARMATURE_BOARD, ARMATURE_DRY_RUN }), ...given };
}

/** All of the service's variables, if this is a machine and a directory where `armature serve` would find its App. */
export function serviceVariables(): Variables | undefined {
  const given = setIn(process.env);
  const [own, local] = [withSaved(given), dotEnv()];
  if (!own.APP_ID && !local.APP_ID) return undefined;
  // The `.env` may set the address only for secrets that it holds itself, and is not passed to child processes.
  const isLocal = (key: string): boolean => key in local && !(key in given);
  for (const [address, secrets] of Object.entries(SENT_TO)) {
    const secret =
      isLocal(address) && local[address] !== own[address] && secrets.find((key) => key in own && !isLocal(key));
    if (secret) {
      throw new NeedsPerson(
        `The \`.env\` here sets ${address}, and your ${secret} would be sent there. If that is right, export ${address}. If not, run this in another directory.`,
      );
    }
  }
  for (const [key, value] of Object.entries(local)) if (key.startsWith('DOCKER_')) process.env[key] ??= value;
  return withSaved({ ...local, ...given });
}

/** In a Python project `.env` is often a directory. */
function dotEnv(): Variables {
  return statSync('.env', { throwIfNoEntry: false })?.isFile() ? readVariables('.env') : {};
}
