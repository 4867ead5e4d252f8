import { z } from 'zod';
import type { Entity, Topic } from '../model/types.js';
import { timestamp } from '../model/world.js';

export const listing = z.object({
  sort: z.enum(['created', 'updated']).default('created'),
  direction: z.enum(['asc', 'desc']).optional(),
  since: z.iso
    .datetime({ offset: true })
    .transform((time) => timestamp(Date.parse(time)))
    .default(''),
});

export const stateFilter = z.enum(['open', 'closed', 'all']).default('open');

export function isInState(topic: Topic, state: z.infer<typeof stateFilter>): boolean {
  return state === 'all' || (state === 'open') === (topic.state === 'OPEN');
}

/** Takes items in the order of their creation, which settles ties within a second. */
export function arrange<T extends Entity<string>>(
  items: Iterable<T>,
  { sort, direction, since }: z.infer<typeof listing>,
  usualDirection: 'asc' | 'desc',
): T[] {
  const kept = [...items].filter((item) => item.updatedAt >= since);
  if (sort === 'updated') kept.sort((one, other) => Date.parse(one.updatedAt) - Date.parse(other.updatedAt));
  return (direction ?? usualDirection) === 'desc' ? kept.reverse() : kept;
}
