import http, {
  type IncomingHttpHeaders,
  type IncomingMessage,
  type RequestOptions,
  type ServerResponse,
} from 'node:http';
import https from 'node:https';

const CONNECT_MS = 30_000;

/** One request from a sandbox. `signal` aborts when the sandbox hangs up or is closed. */
export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  signal: AbortSignal;
}

/** A request that the gateway will not serve. The sandbox is told the message. */
export class GatewayRefusal extends Error {
  override name = 'Refusal';

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The other side got the request, and then sent nothing for as long as the request's `timeout`. */
export class Silence extends Error {
  override name = 'Silence';
}

export function sendRequest(
  url: URL,
  { timeout = 0, ...options }: RequestOptions,
  body?: Buffer,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const outgoing = (url.protocol === 'https:' ? https : http).request(url, { ...options, timeout: CONNECT_MS });
    let sent = false;
    outgoing
      .on('response', resolve)
      .on('error', reject)
      .on('finish', () => {
        sent = true;
        outgoing.setTimeout(timeout);
      })
      .on('timeout', () => outgoing.destroy(sent ? new Silence('Timed out') : new Error('Could not connect in time')))
      .end(body);
  });
}

export function refusal(what: string, why: string, status = 403): GatewayRefusal {
  return new GatewayRefusal(status, `Armature's gateway refuses ${what}: ${why}.`);
}

export function notServed({ request, url }: Exchange, why: string): GatewayRefusal {
  return refusal(`${request.method} ${url.pathname}`, why);
}

export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  // Left open, so that the refusal can still be sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > maxBytes)
      throw new GatewayRefusal(413, `Armature's gateway refuses a request of more than ${maxBytes} bytes.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function onlyHeaders(names: RegExp, headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => names.test(name)));
}
