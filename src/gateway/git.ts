// The fetching half of git's smart HTTP protocol: https://git-scm.com/docs/http-protocol
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { execa } from 'execa';
import { type Exchange, notServed, readBody } from './http.js';

const MAX_REQUEST_BYTES = 10 * 1024 * 1024;
const FETCHING = /^(?:GET (.+)\/info\/refs\?service=git-upload-pack|POST (.+)\/git-upload-pack)$/;
const UPLOAD_PACK = ['-c', 'uploadpack.allowAnySHA1InWant=true', 'upload-pack', '--strict', '--stateless-rpc'];

/** The path of the repository that a request fetches from. Returns `undefined` for any other request, a push included. */
export function fetchedPath({ request, url }: Exchange): string | undefined {
  const [, advertised, fetched] = FETCHING.exec(`${request.method} ${url.pathname}${url.search}`) ?? [];
  return advertised ?? fetched;
}

export async function serveGit(exchange: Exchange, repositories: Record<string, string>): Promise<void> {
  const name = fetchedPath(exchange)?.slice('/git/'.length);
  if (!name) throw notServed(exchange, 'repositories are read-only');
  const directory = new Map(Object.entries(repositories)).get(decodeURIComponent(name));
  if (!directory) throw notServed(exchange, `this box has no repository named ${name}`);
  return uploadPack(exchange, directory);
}

/** Answers a request that `fetchedPath` accepts, from a bare repository. */
export async function uploadPack({ request, response, signal }: Exchange, directory: string): Promise<void> {
  const advertised = request.method === 'GET';
  const body = await readBody(request, MAX_REQUEST_BYTES);
  const zipped = request.headers['content-encoding'] === 'gzip';
  const input = zipped ? await promisify(gunzip)(body, { maxOutputLength: MAX_REQUEST_BYTES }) : body;
  const version2 = request.headers['git-protocol'] === 'version=2';

  response.writeHead(200, {
    'content-type': `application/x-git-upload-pack-${advertised ? 'advertisement' : 'result'}`,
  });
  if (advertised && !version2) response.write('001e# service=git-upload-pack\n0000');
  const git = execa('git', [...UPLOAD_PACK, ...(advertised ? ['--advertise-refs'] : []), directory], {
    input,
    buffer: { stdout: false },
    cancelSignal: signal,
    extendEnv: false,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_PROTOCOL: version2 ? 'version=2' : '' },
  });
  await Promise.all([pipeline(git.stdout, response), git]);
}
