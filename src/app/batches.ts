import { setImmediate } from 'node:timers/promises';

/**
 * Gathers what arrives while one write is under way into the next. Each caller waits for the write that holds its
 * items, and fails with it. A lone caller waits for no other.
 */
export function inBatches<Item>(write: (items: Item[]) => Promise<void>): (items: Item[]) => Promise<void> {
  let gathered: Item[][] = [];
  let latest = Promise.resolve();

  async function writeAfter(previous: Promise<void>): Promise<void> {
    await Promise.allSettled([previous]);
    await setImmediate();
    const items = gathered.flat();
    gathered = [];
    await write(items);
  }

  return (items) => {
    if (gathered.push(items) === 1) latest = writeAfter(latest);
    return latest;
  };
}
