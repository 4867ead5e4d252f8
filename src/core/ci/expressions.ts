// Evaluates a workflow's `${{ }}` expressions as GitHub would for a pull request, as far as that can be known.
import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import { truthy } from '@actions/expressions/result';

/** GitHub's contexts by name, such as `matrix`. */
export type Contexts = Record<string, unknown>;

/** These stand in a text for a value that only the real CI has. No real value holds a NUL. */
export const SECRET = '\0secret\0';
export const UNKNOWN = '\0unknown\0';

const CONTEXTS = [
  'github',
  'env',
  'vars',
  'job',
  'jobs',
  'steps',
  'runner',
  'secrets',
  'strategy',
  'matrix',
  'needs',
  'inputs',
];
const FUNCTIONS = new Map(
  Object.entries({ success: true, always: true, failure: false, cancelled: false, hashFiles: true }).map(
    ([name, result]) => [
      name.toLowerCase(),
      { name, minArgs: 0, maxArgs: 255, call: () => new data.BooleanData(result) },
    ],
  ),
);
const EXPRESSION = /\$\{\{((?:'[^']*'|[^'])*?)\}\}/g;
const READS_SECRET = /\bsecrets\b|\bgithub\.token\b/i;
const READS_UNKNOWN = /\b(needs|steps|vars)\.|\bhashFiles\(|\bgithub\.(?!(event_name|workspace)\b)/i;
/** What an earlier job found, such as which paths changed, or which repository this is. */
const GATE = String.raw`(?:(?:needs|steps)\.[\w-]+\.outputs\.[\w-]+|github\.repository(?:_owner)?\b|github\.[\w.]+\.full_name)`;
const OPERAND = String.raw`(?:'[^']*'|[\w.-]+)`;
const GATED = new RegExp(
  String.raw`\w+\(\s*(?:fromJSON\(${GATE}\)|${GATE})\s*(?:,\s*${OPERAND}\s*)?\)|${OPERAND}\s*[!=]=\s*${GATE}|${GATE}(?:\s*[!=]=\s*${OPERAND})?`,
  'gi',
);
const EARLIER_RESULT = /\b(needs|steps)\.[\w-]+\.(result|outcome|conclusion)\b/g;

export function pullRequestInto(branch = 'main'): Contexts {
  return {
    github: {
      event_name: 'pull_request',
      ref: 'refs/pull/1/merge',
      base_ref: branch,
      // Each sandbox has its own path, so it is left for the shell to expand.
      workspace: `\${GITHUB_WORKSPACE}`,
      event: { action: 'opened', pull_request: { draft: false, base: { ref: branch } } },
    },
    runner: { os: 'Linux', arch: 'X64', temp: '/tmp' },
  };
}

/** Replaces each expression in a text with its value, or with `SECRET` or `UNKNOWN`. */
export function interpolate(text: string, contexts: Contexts): string {
  return text.replace(EXPRESSION, (_, expression: string) => {
    const code = expression.replace(/'[^']*'/g, '');
    if (READS_SECRET.test(code)) return SECRET;
    const value = evaluate(expression, contexts)?.coerceString();
    return value === undefined || (READS_UNKNOWN.test(code) && ['', 'true'].includes(value)) ? UNKNOWN : value;
  });
}

/** The value of a text that is one expression, such as a matrix given as `${{ fromJSON(inputs.versions) }}`. */
export function valueIn(text: string, contexts: Contexts): unknown {
  const value = evaluate(unwrapped(text), contexts);
  return value && JSON.parse(JSON.stringify(value, data.replacer));
}

/** Whether an `if` can let its job or step run, when all before it has passed. */
export function holds(condition: string | undefined, contexts: Contexts): boolean {
  if (!condition) return true;
  const expression = unwrapped(condition).replace(EARLIER_RESULT, "'success'");
  return ['true', 'false'].some((gate) => {
    const value = evaluate(expression.replace(GATED, gate), contexts);
    return !value || truthy(value);
  });
}

export function isKnown(text: string): boolean {
  return !text.includes('\0');
}

function unwrapped(text: string): string {
  return text.replace(/\$\{\{|\}\}/g, ' ');
}

/** Returns `undefined` for an expression that GitHub would refuse, or that fails on what is not known here. */
function evaluate(expression: string, contexts: Contexts): data.ExpressionData | undefined {
  try {
    const tree = new Parser(new Lexer(expression).lex().tokens, CONTEXTS, [...FUNCTIONS.values()]).parse();
    const all = { ...Object.fromEntries(CONTEXTS.map((name) => [name, {}])), ...contexts };
    return new Evaluator(tree, JSON.parse(JSON.stringify(all), data.reviver), FUNCTIONS).evaluate();
  } catch {
    return undefined;
  }
}
