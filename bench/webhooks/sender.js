// Sends signed deliveries at a steady rate. It shares the machine with the server, so it writes bytes that were
// prepared beforehand: an HTTP client would cost as much as what is being measured.
import { createHmac, randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';

const CONNECTIONS = 50;

export function deliveryOf(event, payload, secret) {
  const body = JSON.stringify(payload);
  const headers = [
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
    `X-GitHub-Event: ${event}`,
    `X-Hub-Signature-256: sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  ];
  return { bytes: Buffer.from(`${headers.join('\r\n')}\r\n\r\n${body}`), accepted: 0 };
}

/** Goes round `deliveries` until the server dies. Counts each one's 2xx answers in it, and returns their total. */
export async function send(port, deliveries, perSecond) {
  const startedAt = performance.now();
  const totals = { sent: 0, accepted: 0 };
  const keepSending = (resolve) => {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    let delivery;
    const next = async () => {
      const turn = totals.sent++;
      const earlyMs = startedAt + (turn * 1000) / perSecond - performance.now();
      if (earlyMs > 0) await setTimeout(earlyMs);
      delivery = deliveries[turn % deliveries.length];
      socket.cork();
      socket.write(`POST /api/github/webhooks HTTP/1.1\r\nHost: 127.0.0.1\r\nX-GitHub-Delivery: ${randomUUID()}\r\n`);
      socket.write(delivery.bytes);
      socket.uncork();
    };
    socket.on('data', (chunk) => {
      const start = chunk.toString('latin1', 0, 10);
      if (!start.startsWith('HTTP/1.1 ')) return;
      if (start.endsWith('2')) {
        delivery.accepted++;
        totals.accepted++;
      }
      next();
    });
    socket.on('connect', next).on('error', resolve).on('close', resolve);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, () => new Promise(keepSending)));
  return totals.accepted;
}
