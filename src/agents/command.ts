import { jsonIn } from '../core/json.js';
import type { Agent, AgentRequest, AgentResult, Sandbox } from '../core/ports.js';
import { AgentHome, MAX_FILE_MIB, openSession } from './agent-home.js';
import { checked, failed, failedByOutput, outage, outputTail } from './attempts.js';
import { modelVariables } from './model-variables.js';
import { runAgent, transcriptLine } from './output.js';
import { jsonSchemaOf } from './report-schema.js';

/** EX_TEMPFAIL in sysexits.h. */
const TRY_LATER = 75;
const REPORT_FILE = 'report.json';
const SESSION_FILE = 'session';

/** Any other agent, as a shell command of the operator's. `docs/agents.md` has the contract. */
export class CommandAgent implements Agent {
  constructor(private readonly command: string) {}

  run<Report>(request: AgentRequest<Report>, sandbox: Sandbox): Promise<AgentResult<Report>> {
    return this.attempt(request, sandbox).catch(failedByOutput);
  }

  private async attempt<Report>(request: AgentRequest<Report>, sandbox: Sandbox): Promise<AgentResult<Report>> {
    const { signal } = request;
    const home = new AgentHome(sandbox, signal);
    const earlier = request.session && (await openSession(request.session));
    const [schemaFile] = await Promise.all([
      home.write('schema.json', JSON.stringify(jsonSchemaOf(request.report))),
      earlier && home.write(SESSION_FILE, earlier),
    ]);

    const exit = await runAgent(sandbox, ['sh', '-c', this.command], {
      input: `${request.role}\n\n${request.prompt}\n`,
      env: {
        AGENT_STEP: request.step,
        AGENT_MODEL: request.model,
        AGENT_READ_ONLY: String(request.readOnly),
        AGENT_SCHEMA_FILE: schemaFile,
        AGENT_REPORT_FILE: `${home.path}/${REPORT_FILE}`,
        AGENT_SESSION_FILE: `${home.path}/${SESSION_FILE}`,
        ...modelVariables(sandbox),
      },
      // Each chunk counts, not each line, because a row of dots is a sign of life too.
      onOutput: (chunk) => request.onActivity(transcriptLine(chunk.toString())),
      signal,
    });
    if (exit.exitCode === TRY_LATER) return outage(outputTail(exit));
    if (exit.exitCode !== 0) return failed(`The command exited with code ${exit.exitCode}.`, outputTail(exit));

    const written = await home.read(REPORT_FILE);
    if (!written) {
      return failed(
        `The command left no report in $AGENT_REPORT_FILE, or one of over ${MAX_FILE_MIB} MiB.`,
        outputTail(exit),
      );
    }
    // Unlike `toString`, a decoder drops a byte order mark.
    const text = new TextDecoder().decode(written);
    const answer = jsonIn(text);
    if (answer === undefined) return failed("The command's report is not JSON.", text);
    const result = checked('The command', request.report, answer);
    if (result.outcome === 'reported') result.session = await home.exportSession(SESSION_FILE);
    return result;
  }
}
