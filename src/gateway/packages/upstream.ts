// Requests from the worker to the hosts that packages come from, only ever to addresses that were checked.
import type { LookupAddress } from 'node:dns';
import type { IncomingMessage, RequestOptions } from 'node:http';
import { GatewayRefusal, refusal, sendRequest } from '../http.js';
import type { Registries } from './registries.js';

export const MAX_REDIRECTS = 5;
const IDLE_MS = 120_000;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Answer {
  url: URL;
  addresses: LookupAddress[];
  reply: IncomingMessage;
}

interface AnonymousRead extends Pick<RequestOptions, 'method' | 'signal'> {
  /** An origin that may be private or without HTTPS, for as long as the redirects stay on it. */
  trusted: string | undefined;
}

/** `checked` is what `Registries.addressesOf` returns. */
export async function ask(
  url: URL,
  checked: Promise<LookupAddress[] | undefined>,
  options: RequestOptions,
): Promise<Answer> {
  const failed = ({ code = 'no answer' }: NodeJS.ErrnoException): never => {
    throw unreachable(url, code);
  };
  const addresses = await checked.catch(failed);
  if (!addresses) {
    throw refusal(url.host, 'its address is private, and the operator does not list it in ARMATURE_PACKAGE_HOSTS');
  }
  const reply = await sendRequest(url, {
    ...options,
    // Connects to the addresses that were checked, since a second look-up could return others.
    lookup: (_host, _options, answer) => answer(null, addresses),
    timeout: IDLE_MS,
  }).catch(failed);
  return { url, addresses, reply };
}

/** Reads a URL to the end of its redirects, with no credentials and nothing from the sandbox's own request. */
export async function readAnonymously(
  start: URL,
  registries: Registries,
  { trusted, ...options }: AnonymousRead,
): Promise<Answer> {
  let url = start;
  let isTrusted = true;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    isTrusted &&= url.origin === trusted;
    if (!isTrusted && url.protocol !== 'https:') {
      throw refusal(url.host, 'it has no HTTPS, and the operator does not list it in ARMATURE_PACKAGE_HOSTS');
    }
    // GitHub's API refuses a request without a user agent.
    const headers = { 'user-agent': 'Armature' };
    const answer = await ask(url, registries.addressesOf(url, isTrusted), { ...options, headers });
    const next = redirectOf(answer.reply, url);
    if (!next) return answer;
    url = next;
  }
  throw tooManyRedirects(start);
}

/** If the reply is a redirect, discards it and returns where it leads. */
export function redirectOf(reply: IncomingMessage, from: URL): URL | undefined {
  const { statusCode = 502, headers } = reply;
  if (!REDIRECTS.includes(statusCode) || !headers.location) return undefined;
  reply.destroy();
  return new URL(headers.location, from);
}

export function unreachable({ host }: URL, code: string): GatewayRefusal {
  return new GatewayRefusal(502, `Armature's gateway could not reach ${host} (${code}).`);
}

export function tooManyRedirects({ host }: URL): GatewayRefusal {
  return refusal(host, `it redirects more than ${MAX_REDIRECTS} times`);
}
