// The sources that tools are downloaded from: how each lists its versions, and how it installs one.
import { z } from 'zod';
import { type ToolRequest, UnfitEnvironment } from '../../core/environment.js';
import { TryLater } from '../../core/errors.js';
import { jsonIn } from '../../core/json.js';
import type { CommandResult, Sandbox } from '../../core/ports.js';
import { codeSpan } from '../../core/text/inert.js';
import { titleOf } from '../../core/toolchains/tools.js';
import { chooseVersion } from '../../core/toolchains/versions.js';
import { packageOf } from './tool-packages.js';

export const NAME_AN_IMAGE = 'If that lasts, name an image that has it as `image` in `.armature.json`.';
const MAX_LISTING_BYTES = 64 * 1024 ** 2;
const UNREACHABLE_RETRY_MS = 60_000;
const CHANNEL = ['--override-channels', '--channel', 'conda-forge'];
/** micromamba has its own variable for the gateway's certificate. Its downloads are not kept. */
const MICROMAMBA = [
  'sh',
  '-c',
  'MAMBA_SSL_VERIFY=$SSL_CERT_FILE MAMBA_ROOT_PREFIX=/tmp/mamba micromamba "$@" && rm -rf /tmp/mamba',
  'sh',
];

const condaListing = z
  .object({ result: z.object({ pkgs: z.array(z.object({ version: z.string() })) }) })
  .transform(({ result }) => result.pkgs.map(({ version }) => version));

interface ToolSource {
  title: string;
  list: string[];
  /** Reads the JSON that `list` prints. */
  listing: z.ZodType<string[]>;
  install(version: string, prefix: string): string[];
}

function sourceOf(tool: string): ToolSource {
  const { npm, conda, withoutDependencies } = packageOf(tool);
  if (npm) {
    return {
      title: 'npm',
      list: ['npm', 'view', npm, 'versions', '--json'],
      listing: z.array(z.string()),
      install: (version, prefix) => [
        'npm',
        'install',
        '--global',
        '--prefix',
        prefix,
        `--allow-scripts=${npm}`,
        `${npm}@${version}`,
      ],
    };
  }
  const [main = tool, ...more] = conda;
  const flags = ['--yes', '--quiet', ...CHANNEL, ...(withoutDependencies ? ['--no-deps'] : [])];
  return {
    title: 'conda-forge',
    list: [...MICROMAMBA, 'search', '--json', ...CHANNEL, main],
    listing: condaListing,
    install: (version, prefix) => [
      ...MICROMAMBA,
      'create',
      ...flags,
      '--prefix',
      prefix,
      `${main}==${version}`,
      ...more,
    ],
  };
}

/** conda-forge is micromamba's default channel, so it can say where that is. */
export async function condaForgeUrls(sandbox: Sandbox): Promise<string[]> {
  const { stdout } = await sandbox.run(['micromamba', 'info', '--json']);
  return z.object({ channels: z.array(z.url()) }).parse(jsonIn(stdout.toString())).channels;
}

export async function versionFor(request: ToolRequest, sandbox: Sandbox): Promise<string> {
  const { title, list, listing } = sourceOf(request.name);
  const result = await sandbox.run(list, { maxStdoutBytes: MAX_LISTING_BYTES });
  const listed = listing.safeParse(jsonIn(result.stdout.toString())).data;
  if (!listed || (listed.length === 0 && result.refusals.length > 0)) throw notInstalled(request.name, result);
  const available = [...new Set(listed)].filter((each) => !each.includes('-'));
  const version = chooseVersion(request, available);
  if (version) return version;
  const wanted = [titleOf(request.name), request.version ?? request.requires].filter(Boolean).join(' ');
  throw new UnfitEnvironment(
    `${codeSpan(request.from)} asks for ${codeSpan(wanted)}, which ${title} does not have. Name another version in \`tools\` in \`.armature.json\`, or an image that has it as \`image\`.`,
    available.length > 0 ? `${title} has ${available.join(', ')}` : '',
  );
}

export function installCommand(tool: string, version: string, prefix: string): string[] {
  return sourceOf(tool).install(version, prefix);
}

export function notInstalled(tool: string, { tail, refusals }: CommandResult): Error {
  const { title } = sourceOf(tool);
  const name = codeSpan(titleOf(tool));
  return refusals.some((refusal) => refusal.includes('could not reach'))
    ? new TryLater(
        `Waiting for ${title}, which the worker cannot reach, to install ${name}. ${NAME_AN_IMAGE}`,
        UNREACHABLE_RETRY_MS,
      )
    : new UnfitEnvironment(
        `${name} could not be installed from ${title}. ${NAME_AN_IMAGE}`,
        [tail, ...refusals].join('\n'),
      );
}
