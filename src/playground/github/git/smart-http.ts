import type { Request, RequestIdentity, RequestPlan, SimulatedReply } from '../http/exchange.js';
import { type Caller, canRead, canSee, canWrite } from '../model/access.js';
import { absorbPushes } from '../model/pushes.js';
import type { SimulatedRepository } from '../model/types.js';
import { restLogin, type World } from '../model/world.js';
import { guarded, pushedBranches, withReasons } from './guard-hook.js';
import { runGit } from './run-git.js';

const GIT_PATH = /^\/([^/]+)\/([^/]+?)(?:\.git)?\/(info\/refs|git-upload-pack|git-receive-pack)$/;

function refusal(status: number, message: string): SimulatedReply {
  const challenge: SimulatedReply['headers'] = status === 401 ? { 'www-authenticate': 'Basic realm="GitHub"' } : {};
  return { status, headers: { 'content-type': 'text/plain', ...challenge }, raw: `${message}\n` };
}

/** Clones, fetches and pushes, served by `git http-backend`. */
export function planGit(world: World, request: Request): RequestPlan | undefined {
  const [, owner, name, endpoint] = GIT_PATH.exec(request.url.pathname) ?? [];
  if (!owner || !name || !endpoint) return undefined;
  const pushing =
    (endpoint === 'info/refs' ? request.url.searchParams.get('service') : endpoint) === 'git-receive-pack';
  const writes = pushing && request.method === 'POST';

  const run = async (identity: RequestIdentity): Promise<SimulatedReply> => {
    const caller = identity === 'app' ? null : identity;
    const repository = world.repository(owner, name);
    if (!caller && (pushing || !repository || repository.isPrivate)) return refusal(401, 'Authentication required.');
    if (!repository || !canSee(caller, repository)) return refusal(404, 'Repository not found.');
    if (!canRead(caller, repository, 'contents')) return refusal(403, 'Write access to repository not granted.');
    if (!caller || !pushing) return backend(repository, request, endpoint);
    if (!canWrite(caller, repository, 'contents', 'write')) {
      return refusal(403, `Permission to ${repository.nameWithOwner}.git denied to ${restLogin(caller.actor)}.`);
    }
    if (repository.isArchived) return refusal(403, 'This repository was archived so it is read-only.');
    return writes ? push(world, caller, repository, request) : backend(repository, request, endpoint);
  };
  return { route: pushing ? 'git-receive-pack' : 'git-upload-pack', writes, createsContent: false, run };
}

/** The pusher hears back only when pull requests and issues have followed the push. */
function push(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  request: Request,
): Promise<SimulatedReply> {
  return repository.git.exclusively(async () => {
    const branches = pushedBranches(request.body);
    const { env, options } = guarded(world, caller, repository, branches);
    const reply = await backend(repository, request, 'git-receive-pack', env, options);
    await absorbPushes(world, caller, repository, { firstPushed: branches[0] });
    return { ...reply, raw: withReasons(reply.raw) };
  });
}

async function backend(
  { git }: SimulatedRepository,
  { method, url, headers, body }: Request,
  endpoint: string,
  env: Record<string, string> = {},
  options: string[] = [],
): Promise<SimulatedReply & { raw: Buffer }> {
  const { output } = await runGit(git.directory, [...options, 'http-backend'], {
    input: body,
    // It exits with an error after it has written a reply that says what was wrong with the request.
    tolerate: [1, 128],
    env: {
      ...env,
      GIT_PROJECT_ROOT: git.directory,
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: 'github',
      REQUEST_METHOD: method,
      PATH_INFO: `/${endpoint}`,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: headers['content-type'] ?? '',
      CONTENT_LENGTH: String(body.length),
      HTTP_CONTENT_ENCODING: headers['content-encoding'] ?? '',
      HTTP_GIT_PROTOCOL: String(headers['git-protocol'] ?? ''),
    },
  });
  const end = output.indexOf('\r\n\r\n');
  const lines = output.toString('latin1', 0, end).split('\r\n');
  const { Status = '200', ...replyHeaders } = Object.fromEntries(lines.map((line) => line.split(': ')));
  return { status: Number.parseInt(Status, 10), headers: replyHeaders, raw: output.subarray(end + 4) };
}
