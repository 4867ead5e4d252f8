// The commands that are about the board rather than the issue that they are written on.
import type { Order } from '../../core/control/orders.js';
import type { Item } from '../../core/control/snapshot.js';
import { onceMarker } from '../../core/record/marker.js';
import { ensureComment } from '../../github/comments.js';
import type { Pass } from './pass.js';

export function workNext(pass: Pass, _item: Item, order: Order): Promise<void> {
  return reply(pass, order, 'This command is not available yet.');
}

export function reportDiagnosis(pass: Pass, _item: Item, order: Order): Promise<void> {
  return reply(pass, order, 'This command is not available yet.');
}

async function reply({ github }: Pass, { id, on }: Order, markdown: string): Promise<void> {
  await ensureComment(github, on, onceMarker(id), `${onceMarker(id)}\n${markdown}`);
}
