// The gateway's routes to model providers. It is handed every path that the gateway does not serve itself.
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Log, Meter } from '../../core/ports.js';
import { type AnthropicProvider, sendAnthropicError, serveAnthropic } from './anthropic.js';
import { type Exchange, notServed, sendText } from './http.js';

export interface Providers {
  /** Without it no box can reach a model. */
  anthropic?: AnthropicProvider;
}

export async function serveModels(
  exchange: Exchange,
  { anthropic }: Providers,
  meter: Meter | undefined,
  log: Log,
): Promise<void> {
  if (exchange.url.pathname.split('/')[1] !== 'anthropic') throw notServed(exchange, 'it has no such route');
  if (!meter) throw notServed(exchange, 'this step may not use a model');
  if (!anthropic) throw notServed(exchange, 'no Anthropic API key is configured');
  return serveAnthropic(exchange, anthropic, meter, log);
}

/** In the shape that the provider's own clients read, or as plain text off a provider's route. */
export function sendError(request: IncomingMessage, response: ServerResponse, status: number, message: string): void {
  if (request.url?.startsWith('/anthropic/')) sendAnthropicError(response, status, message);
  else sendText(response, status, message);
}
