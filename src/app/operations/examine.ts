// All of `doctor`, for whoever is at the machine.
import { type Diagnostic, ok } from '../../core/operations/findings.js';
import type { Variables } from '../config/environment.js';
import { openApp } from './as-app.js';
import { diagnoseBuildOf } from './builds.js';
import { checked } from './checked.js';
import type { ConnectionOptions } from './connection.js';
import type { OperationContext } from './context.js';
import { applyRemedies, diagnose, diagnoseApp } from './doctor.js';
import { diagnoseHost } from './host.js';
import { connectAsUser } from './user.js';
import type { WriteReport } from './writes.js';

export interface Examination extends WriteReport {
  /** As things stand after any fixes. */
  findings: Diagnostic[];
}

type Options = ConnectionOptions & { fix?: boolean | undefined };

/** Checks the service that `variables` describe. Without them, checks the board with the person's token. */
export async function examine(variables: Variables | undefined, options: Options = {}): Promise<Examination> {
  const written: WriteReport = { dryRun: false, writes: [] };
  const examineAt = async (context: OperationContext): Promise<Diagnostic[]> => {
    const findings = await diagnose(context);
    const { dryRun, writes } = await applyRemedies(context, options.fix ? findings : []);
    Object.assign(written, { dryRun, writes: [...written.writes, ...writes] });
    return writes.length > 0 && !dryRun ? diagnose(context) : findings;
  };
  if (!variables) {
    const findings = await examineAt(await connectAsUser(options));
    const note = ok(
      'App',
      'None is configured here. Run this beside the service to check the App and its machine too.',
    );
    return { findings: [...findings, note], ...written };
  }

  const onGitHub = async (): Promise<Diagnostic[]> => {
    const { app, contexts } = openApp(variables, options);
    const work = await Promise.all((await contexts()).map((context) => checked('Fix', () => examineAt(context))));
    return [...work.flat(), ...(await diagnoseApp(app))];
  };
  const findings = await Promise.all([checked('App', onGitHub), diagnoseHost(variables)]);
  return { findings: findings.flat(), ...written };
}

/** Only how one repository would be set up and verified. */
export async function examineBuild(variables: Variables | undefined, repo: string): Promise<Examination> {
  const contexts = variables ? await openApp(variables, {}).contexts() : [await connectAsUser()];
  return { findings: await diagnoseBuildOf(contexts, repo), dryRun: false, writes: [] };
}
