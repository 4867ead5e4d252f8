// A private npm registry on loopback. It would accept a publish, so only the gateway can be what refuses one.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';

export const REGISTRY_TOKEN = 'npm_onlyTheGatewayKnowsThis';

/** Serves version 1.0.0 of each package, whose main file exports its name. */
export async function startRegistry(names: string[]) {
  const requests: string[] = [];
  const bodies = new Map<string, Buffer | string>();
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const body = request.method === 'GET' ? bodies.get(request.url!) : '{}';
    if (request.headers.authorization !== `Bearer ${REGISTRY_TOKEN}`) response.writeHead(401).end();
    else response.writeHead(body ? 200 : 404).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const locked: Record<string, object> = {};
  for (const name of names) {
    const tarball = await tarballOf(name);
    const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
    const path = `/${name}/-/${name}-1.0.0.tgz`;
    const versions = { '1.0.0': { name, version: '1.0.0', dist: { tarball: url + path, integrity } } };
    bodies.set(path, tarball).set(`/${name}`, JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions }));
    locked[name] = { version: '1.0.0', resolved: url + path, integrity };
  }

  return {
    url,
    requests,
    /** As the operator lists it. */
    listing: url.replace('//', `//${REGISTRY_TOKEN}@`),
    /** The manifest and the lock file of a project that depends on `wanted`. */
    project(wanted: string[], scripts: Record<string, string>) {
      const root = {
        name: 'shop',
        version: '1.0.0',
        dependencies: Object.fromEntries(wanted.map((n) => [n, '1.0.0'])),
      };
      const packages = {
        '': root,
        ...Object.fromEntries(wanted.map((name) => [`node_modules/${name}`, locked[name]])),
      };
      return {
        'package.json': JSON.stringify({ ...root, scripts }),
        'package-lock.json': JSON.stringify({ name: 'shop', lockfileVersion: 3, packages }),
      };
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function tarballOf(name: string) {
  const archive = pack();
  archive.entry({ name: 'package/package.json' }, JSON.stringify({ name, version: '1.0.0' }));
  archive.entry({ name: 'package/index.js' }, `module.exports = '${name}';`);
  archive.finalize();
  return gzipSync(await buffer(archive));
}
