// Tells a sandbox that lacks something from a project that is broken, by what the failing command printed.
// The output is untrusted, so only names made of harmless characters are taken from it.
import { withoutColours } from '../text/characters.js';
import { toolWith } from '../toolchains/tools.js';
import type { CommandFailure } from './checks.js';

export interface Missing {
  /** Completes "The sandbox lacks…". Markdown. */
  what: string;
  /** A sentence that names the one setting that mends it. */
  remedy: string;
  /** The host, if it is allowed and did not answer. */
  unreachable?: string;
}

const NOT_FOUND = 127;
const IN_SETTINGS = 'in `.armature.json`';
const PROGRAM = String.raw`(?<name>[\w][\w.+-]{0,60})`;
const MISSING_PROGRAM = [
  String.raw`^\S*(?:sh|\.\w+|/\w+): (?:(?:line )?\d+: )?${PROGRAM}: (?:command )?not found$`,
  `command not found: ${PROGRAM}$`,
  String.raw`^make(?:\[\d+\])?: ${PROGRAM}: No such file or directory`,
  `env: ['‘]?${PROGRAM}['’]?: No such file or directory`,
  `spawn(?:Sync)? ${PROGRAM} ENOENT`,
  `exec: "${PROGRAM}": executable file not found`,
  `linker .${PROGRAM}. not found`,
];
const MISSING_LIBRARY = [
  `error while loading shared libraries: ${PROGRAM}`,
  String.raw`fatal error: (?<name>[\w/.+-]{1,80}\.h): No such file`,
];
const LOOPBACK = String.raw`(?:127\.0\.0\.1|localhost|\[?::1\]?)`;
const MISSING_SERVICE = [
  String.raw`ECONNREFUSED ${LOOPBACK}:(?<name>\d{2,5})`,
  String.raw`${LOOPBACK}.{0,30}?(?::|port )(?<name>\d{2,5}).{0,60}[Cc]onnection refused`,
  String.raw`[Cc]onnection refused.{0,30}?${LOOPBACK}:(?<name>\d{2,5})`,
];
/** A refused connection to any other port is more likely the project's own server, which a bug can keep down. */
const SERVICES: Record<string, string> = {
  1433: 'SQL Server',
  3306: 'MySQL',
  5432: 'PostgreSQL',
  5672: 'RabbitMQ',
  6379: 'Redis',
  9092: 'Kafka',
  9200: 'Elasticsearch',
  11211: 'Memcached',
  27017: 'MongoDB',
};
const HOST = String.raw`(?<name>[\w-]{1,63}(?:\.[\w-]{1,63}){0,8})`;
const MISSING_HOST = [
  `getaddrinfo (?:EAI_AGAIN|ENOTFOUND) ${HOST}`,
  `dial tcp: lookup ${HOST}`,
  `(?:Failed to resolve '|Could not resolve host: |UnknownHostException: )${HOST}`,
];
const VARIABLE = String.raw`["'\x60$]?\b(?<name>[A-Z][A-Z\d]*(?:_[A-Z\d]+){1,8})\b["'\x60]?`;
const MISSING_VARIABLE = [
  `${VARIABLE}(?: env(?:ironment)? var(?:iable)?)?:? (?:is (?:required|missing|not set|unset)|must be (?:set|defined|provided)|not set|unbound variable|parameter (?:null or )?not set)`,
  `(?:[Mm]issing|[Ss]et)(?: the)?(?: required)? env(?:ironment)?(?: var(?:iable)?s?)?:? ${VARIABLE}`,
  String.raw`[Ee]nvironment variable(?: not found:)? ${VARIABLE}(?: is not defined| not found|\.?$)`,
  `KeyError:(?: key not found:)? ${VARIABLE}`,
];
/** Many programs only warn of a variable that they can do without. */
const IS_ERROR = /error|exception|fatal|panic|unbound variable|parameter (null or )?not set/i;
const REFUSAL =
  /^Armature's gateway (?<how>refuses|could not reach) (?:[A-Z]+ to |the Go module )?(?<host>[\w-]+(?:\.[\w-]+)+(?::\d+)?).*/gm;
const NOT_DOWNLOADED =
  /not (?:been )?installed|No version of \w+ is installed|Executable doesn't exist|Could not find (?:Chrom|expected browser)|(?:download|fetch)\w* fail|fail\w* to (?:download|fetch)/i;

export function missingIn(failure: CommandFailure): Missing | undefined {
  const output = withoutColours(failure.output).replaceAll('\r', '');
  const download = missingDownload(output, failure.phase);
  // An install that could not download fails in many ways after that, such as by trying to compile.
  if (download && failure.phase === 'setup') return download;

  const program = firstMatch(MISSING_PROGRAM, output);
  if (program) {
    const tool = toolWith(program);
    const remedy = tool ? `Add \`"${tool}": "*"\` to \`tools\`` : 'Add its conda-forge package to `tools`';
    return {
      what: `the program \`${program}\``,
      remedy: `${remedy} ${IN_SETTINGS}, or, where you set \`image\`, use one that has it.`,
    };
  }
  const library = firstMatch(MISSING_LIBRARY, output);
  if (library)
    return { what: `the system file \`${library}\``, remedy: `Name an image that has it as \`image\` ${IN_SETTINGS}.` };
  if (download) return download;
  if (/Executable doesn't exist at .*playwright/.test(output)) {
    return { what: "Playwright's browsers", remedy: `Add \`npx playwright install\` to \`setup\` ${IN_SETTINGS}.` };
  }

  const port = firstMatch(MISSING_SERVICE, output) ?? '';
  if (SERVICES[port])
    return {
      what: `a service: nothing answers on port ${port}, which is ${SERVICES[port]}'s`,
      remedy: `Add it to \`services\` ${IN_SETTINGS}.`,
    };
  const host = firstMatch(MISSING_HOST, output);
  if (host?.includes('.')) {
    return {
      what: `the internet, and a check calls \`${host}\``,
      remedy: `List the checks that work offline as \`verify\` ${IN_SETTINGS}.`,
    };
  }
  if (host)
    return {
      what: `a service: nothing answers to the name \`${host}\``,
      remedy: `Add it to \`services\` ${IN_SETTINGS}.`,
    };
  const variable = firstMatch(
    MISSING_VARIABLE,
    output
      .split('\n')
      .filter((line) => IS_ERROR.test(line))
      .join('\n'),
  );
  if (variable)
    return { what: `the variable \`${variable}\``, remedy: `If it is no secret, set it in \`env\` ${IN_SETTINGS}.` };
  return failure.exitCode === NOT_FOUND
    ? { what: 'a program', remedy: `Add its conda-forge package to \`tools\` ${IN_SETTINGS}.` }
    : undefined;
}

/** Tests that fail beside a refusal may have nothing to do with it, so their output has to point at it. */
function missingDownload(output: string, phase: CommandFailure['phase']): Missing | undefined {
  const refusals = [...output.matchAll(REFUSAL)].map(({ groups }) => ({ how: groups?.how, host: groups?.host ?? '' }));
  const printed = output.replace(REFUSAL, '');
  const named = refusals.findLast(({ host }) => printed.includes(host));
  const refusal = named ?? (phase === 'setup' || NOT_DOWNLOADED.test(printed) ? refusals.at(-1) : undefined);
  if (!refusal) return undefined;
  const what = `a download from \`${refusal.host}\``;
  return refusal.how === 'refuses'
    ? { what: `${what}, which the gateway refused`, remedy: 'The operator can allow it with `ARMATURE_PACKAGE_HOSTS`.' }
    : {
        what: `${what}, which the worker could not reach`,
        unreachable: refusal.host,
        remedy: 'The operator can open the way to it, or list a mirror in `ARMATURE_PACKAGE_HOSTS`.',
      };
}

function firstMatch(patterns: string[], output: string): string | undefined {
  return patterns.map((pattern) => new RegExp(pattern, 'm').exec(output)?.groups?.name).find(Boolean);
}
