// All of `doctor`, for whoever is at the machine.
import { type Finding, ok } from '../../core/tools/findings.js';
import type { Variables } from '../config/environment.js';
import { openApp } from './as-app.js';
import type { Connection } from './connection.js';
import type { Desk } from './desk.js';
import { checked, diagnose, diagnoseApp, mend } from './doctor.js';
import { diagnoseHost } from './host.js';
import { connectAsUser } from './user.js';
import type { Written } from './writes.js';

export interface Examination extends Written {
  /** As things stand after any fixes. */
  findings: Finding[];
}

type Options = Connection & { fix?: boolean | undefined };

/** The service that `variables` describe, as it sees GitHub. With none, the board as the person sees it. */
export async function examine(variables: Variables | undefined, options: Options = {}): Promise<Examination> {
  const written: Written = { dryRun: false, writes: [] };
  const examineAt = async (desk: Desk): Promise<Finding[]> => {
    const findings = await diagnose(desk);
    const { dryRun, writes } = await mend(desk, options.fix ? findings : []);
    Object.assign(written, { dryRun, writes: [...written.writes, ...writes] });
    return writes.length > 0 && !dryRun ? diagnose(desk) : findings;
  };
  if (!variables) {
    const findings = await examineAt(await connectAsUser(options));
    const note = ok(
      'App',
      'None is configured here. Run this beside the service to check the App and its machine too.',
    );
    return { findings: [...findings, note], ...written };
  }

  const onGitHub = async (): Promise<Finding[]> => {
    const { app, desks } = openApp(variables, options);
    const work = await Promise.all((await desks()).map((desk) => checked('Fix', () => examineAt(desk))));
    return [...work.flat(), ...(await diagnoseApp(app))];
  };
  const findings = await Promise.all([checked('App', onGitHub), diagnoseHost(variables)]);
  return { findings: findings.flat(), ...written };
}
