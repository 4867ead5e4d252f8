import { serviceVariables } from '../app/config/checkout.js';
import type { ConnectionOptions } from '../app/operations/connection.js';
import { type Examination, examine, examineBuild } from '../app/operations/examine.js';
import { type Diagnostic, verdictOf } from '../core/operations/findings.js';
import { colours, indented, type Output, plain, print, writeLines } from './terminal.js';

const MARKS = { ok: colours.green('✓'), warning: colours.yellow('!'), failure: colours.red('✗') };

export async function doctor(options: ConnectionOptions & Output & { fix?: boolean; repo?: string }): Promise<void> {
  const variables = serviceVariables();
  const examination = await (options.repo ? examineBuild(variables, options.repo) : examine(variables, options));
  print(options, examination, examinationLines);
  if (examination.findings.some(({ result }) => result === 'failure')) process.exitCode = 1;
}

function examinationLines({ findings, ...written }: Examination): string[] {
  const width = Math.max(...findings.map(({ check }) => check.length));
  const indent = ' '.repeat(width + 4);
  const linesOf = ({ result, check, says, items = [], detail, fix }: Diagnostic): string[] => [
    `${MARKS[result]} ${colours.bold(check.padEnd(width))}  ${plain(says)}`,
    ...items.map((item) => indent + plain(item)),
    ...(detail ? indented(detail, indent).map(colours.dim) : []),
    ...(fix ? indented(`Fix: ${fix}`, indent) : []),
  ];
  return [...writeLines(written), ...findings.flatMap(linesOf), '', verdictOf(findings)];
}
