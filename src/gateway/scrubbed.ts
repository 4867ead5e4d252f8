// A server can quote the credentials that the gateway sent it, and the sandbox must not get them that way.
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { unescape as decode } from 'node:querystring';
import { Secrets, scrubErrorBody } from '../core/secrets.js';
import { onlyHeaders, readBody } from './http.js';

const MAX_ERROR_BYTES = 8 * 1024 * 1024;

/** The secrets in a request to `url` whose authentication headers have these values. */
export function secretsSent(url: URL, credentials: string[]): Secrets {
  const values = credentials.flatMap((header) => {
    const value = header.replace(/^(Basic|Bearer) /, '');
    if (!header.startsWith('Basic ')) return value;
    const pair = Buffer.from(value, 'base64').toString();
    // Some registries take the token as the user's name, with any password.
    const [user = '', password = ''] = pair.split(/:(.*)/s);
    return [value, pair, password, user.length > password.length ? user : ''];
  });
  return new Secrets([...values, decode(url.password || url.username)]);
}

export function scrubbedHeaders(names: RegExp, reply: IncomingMessage, sent: Secrets): IncomingHttpHeaders {
  const scrub = Number(reply.statusCode) >= 400 ? sent.scrubDiagnostic : sent.scrub;
  const headers = Object.entries(onlyHeaders(names, reply.headers));
  return Object.fromEntries(headers.map(([name, value]) => [name, scrub(String(value))]));
}

/** An error reply's body without secrets. Empty if it is compressed, because then it cannot be searched. */
export async function scrubbedError(reply: IncomingMessage, sent: Secrets): Promise<string> {
  const body = await readBody(reply, MAX_ERROR_BYTES);
  return (reply.headers['content-encoding'] ?? 'identity') === 'identity' ? scrubErrorBody(body.toString(), sent) : '';
}
