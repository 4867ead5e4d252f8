import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer, globalAgent } from 'node:https';
import type { AddressInfo } from 'node:net';
import { expect, jest, test } from '@jest/globals';
import { ProxyAgent, request } from 'undici';
import { Gateway } from '../../src/gateway/gateway.js';
import { Authority } from '../../src/gateway/packages/certificates.js';
import { parseRegistry, Registries } from '../../src/gateway/packages/registries.js';
import { afterTest, recordingLog } from '../sandbox/helpers.js';

const authority = new Authority();
globalAgent.options.ca = await authority.certificate;

const resolvingTo = (...addresses: string[]) =>
  jest.fn(async (_host: string) => addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 })));

/** A registry under /npm that speaks TLS, a gateway that lists it, and a client that trusts only the gateway. */
async function start(certificate = authority.issue('localhost'), goModules?: string[]) {
  const heard: IncomingMessage[] = [];
  const server = createServer(await certificate, (incoming: IncomingMessage, response: ServerResponse) => {
    heard.push(incoming);
    const location = new URL(incoming.url!, origin).searchParams.get('to');
    if (location) response.writeHead(302, { location }).end();
    else response.writeHead(200, { 'set-cookie': 'session=1', etag: '"1"' }).end(`the file ${incoming.url}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `https://localhost:${(server.address() as AddressInfo).port}`;
  const resolve = resolvingTo('127.0.0.1');
  const registries = new Registries([parseRegistry(`${origin.replace('//', '//ada:p%40ss@')}/npm`)], resolve);
  const gateway = new Gateway(
    { labels: {}, repositories: {}, sources: { goModules } },
    { log: recordingLog(), registries },
  );
  const dispatcher = new ProxyAgent({ uri: await gateway.listen(), requestTls: { ca: await gateway.certificate() } });
  afterTest(async () => {
    await dispatcher.destroy();
    await gateway.close();
    server.close().closeAllConnections();
  });

  async function ask(url: string, options: Omit<Parameters<typeof request>[1], 'dispatcher'> = {}) {
    const { statusCode, headers, body } = await request(new URL(url, origin), { ...options, dispatcher });
    return { statusCode, headers, text: await body.text() };
  }
  return { ask, heard, gateway, origin, resolve };
}

test("an HTTPS URL is read as it is, with the operator's credentials and nothing of the box's own", async () => {
  const { ask, heard } = await start();
  const headers = { authorization: 'Bearer mine', cookie: 'a=b', 'x-stolen': 'source', accept: 'application/json' };
  const reply = await ask('/npm/@acme%2fcart?v=1', { method: 'GET', headers, body: 'source' });

  expect(reply).toMatchObject({ statusCode: 200, text: 'the file /npm/@acme%2fcart?v=1', headers: { etag: '"1"' } });
  expect(reply.headers).not.toHaveProperty('set-cookie');
  expect({ ...heard[0]!.headers }).toEqual({
    accept: 'application/json',
    'accept-encoding': 'identity',
    authorization: `Basic ${btoa('ada:p@ss')}`,
    connection: 'keep-alive',
    host: expect.stringMatching(/^localhost:/),
  });
  expect(await ask('/npm/cart', { method: 'HEAD' })).toMatchObject({ statusCode: 200, text: '' });
});

test('an installer may ask for a hundred files at once, which takes one look-up', async () => {
  const { ask, resolve } = await start();
  const replies = await Promise.all(Array.from({ length: 100 }, (_, at) => ask(`/npm/${at}`)));
  expect(replies.map(({ text }) => text)).toEqual(replies.map((_, at) => `the file /npm/${at}`));
  expect(resolve).toHaveBeenCalledTimes(1);
});

test.each([
  ['PUT', '/npm/cart', 'read-only'],
  ['POST', '/npm/cart', 'read-only'],
  ['DELETE', '/npm/cart', 'read-only'],
  ['GET', '/npm-admin', 'only other paths'],
  ['GET', '/npm/..%2Fadmin', 'only other paths'],
])('%s %s never reaches the registry', async (method, path, why) => {
  const { ask, heard, gateway } = await start();
  expect(await ask(path, { method })).toMatchObject({ statusCode: 403, text: expect.stringContaining(why) });
  expect(heard).toEqual([]);
  expect(gateway.takeRefusals()).toEqual([expect.stringContaining('localhost')]);
  expect(gateway.takeRefusals()).toEqual([]);
});

test('a host that is not listed is refused by name, and not even looked up', async () => {
  const { ask, gateway, resolve } = await start();
  await expect(ask('https://packages.example.invalid/cart')).rejects.toThrow('403');
  expect(gateway.takeRefusals()).toEqual([expect.stringMatching(/packages\.example\.invalid.*PACKAGE_HOSTS/)]);
  expect(resolve).not.toHaveBeenCalled();
});

test("Go's proxy, which fetches from any host, is refused to a project without Go, and not even looked up", async () => {
  const { ask, resolve } = await start();
  const reply = await ask('https://proxy.golang.org/example.com/@v/list');
  expect(reply).toMatchObject({ statusCode: 403, text: expect.stringContaining('no go.mod') });
  expect(resolve).not.toHaveBeenCalled();
});

test("Go's proxy is not asked for a module that a Go project does not depend on, and the refusal is kept", async () => {
  const { ask, resolve, gateway } = await start(undefined, ['example.com/lib']);
  expect((await ask('https://proxy.golang.org/example.invalid/secret/@v/list')).statusCode).toBe(404);
  expect(gateway.takeRefusals()).toEqual([expect.stringContaining('Go module example.invalid/secret')]);
  expect(resolve).not.toHaveBeenCalled();
});

test('a redirect out of the registry is followed without credentials, and one within it is handed back', async () => {
  const { ask, heard, origin } = await start();
  expect(await ask('/npm/cart?to=/cdn/cart')).toMatchObject({ statusCode: 200, text: 'the file /cdn/cart' });
  expect(heard.map(({ headers }) => 'authorization' in headers)).toEqual([true, false]);

  const location = `${origin}/npm/cart/`;
  expect(await ask('/npm/Cart?to=/npm/cart/')).toMatchObject({ statusCode: 302, headers: { location } });
  expect((await ask(`/npm/cart?to=${origin.replace('https', 'http')}`)).text).toContain('without HTTPS');
  expect((await ask(`/npm/cart?to=${'/cdn?to='.repeat(6)}/cdn`)).text).toContain('more than 5 times');
});

test.each([
  ['npm.example.com', 'DNS:npm.example.com'],
  ['10.1.2.3', 'IP Address:10.1.2.3'],
  ['fd00::1', 'IP Address:FD00:0:0:0:0:0:0:1'],
  ['::ffff:a01:203', 'IP Address:0:0:0:0:0:FFFF:A01:203'],
])('a certificate for %s names it, and is signed by the authority', async (host, name) => {
  const root = new X509Certificate(await authority.certificate);
  const issued = new X509Certificate((await authority.issue(host)).cert);
  expect(issued.subjectAltName).toBe(name);
  expect([root.ca, issued.ca, issued.checkIssued(root), issued.verify(root.publicKey)]).toEqual([
    true,
    false,
    true,
    true,
  ]);
});

test('a registry whose certificate is not trusted gets no credentials', async () => {
  const { ask, heard } = await start(new Authority().issue('localhost'));
  expect(await ask('/npm/cart')).toMatchObject({ statusCode: 502, text: expect.stringContaining('reach localhost') });
  expect(heard).toEqual([]);
});

test.each([
  '127.0.0.1',
  '10.1.2.3',
  '192.168.0.9',
  '169.254.1.1',
  '100.64.0.1',
  '0.0.0.0',
  '::1',
  'fd00::1',
  '::ffff:a01:203',
])('a name that resolves to %s has no address to connect to, unless the operator lists it', async (address) => {
  const registries = new Registries([parseRegistry('npm.example.invalid')], resolvingTo('93.184.215.14', address));
  expect(await registries.addressesOf(new URL('https://pypi.org/simple/'))).toBeUndefined();
  expect(await registries.addressesOf(new URL('https://npm.example.invalid:8443/'))).toBeUndefined();
  expect(await registries.addressesOf(new URL('https://npm.example.invalid/'))).toHaveLength(2);
});

test('a name with only public addresses keeps them', async () => {
  const registries = new Registries([], resolvingTo('93.184.215.14'));
  expect(await registries.addressesOf(new URL('https://pypi.org/'))).toEqual([{ address: '93.184.215.14', family: 4 }]);
});

test("the operator's entries are read as they are typed, and a bad one is not repeated", () => {
  const { url, authorization } = parseRegistry('t0ken@NPM.Example.com/team');
  expect([url.href, authorization]).toEqual(['https://npm.example.com/team/', 'Bearer t0ken']);
  for (const bad of ['*.example.com', 'ftp://example.com', 'https://ada:se/cret@example.com']) {
    expect(() => parseRegistry(bad)).toThrow(/^each entry must be a host or an HTTP URL[a-z, -]+$/);
  }
});
