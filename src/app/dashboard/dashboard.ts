import type { Log } from '../../core/ports.js';
import { Sessions } from '../../store/sessions.js';
import type { Config } from '../config/config.js';
import type { Ingress } from '../ingress.js';
import { Commands } from './commands.js';
import { Items } from './items.js';
import { type Viewer, Viewers } from './viewers.js';
import { Vitals } from './vitals.js';

/** All that the dashboard's routes can do. It reads Redis, and asks GitHub only as the person who has signed in. */
export interface Dashboard {
  publicUrl: string;
  viewers: Viewers;
  commands: Commands;
  vitals: Vitals;
  itemsFor(viewer: Viewer): Items;
}

export function openDashboard(config: Config, { redis, queues }: Ingress, log: Log): Dashboard {
  return {
    publicUrl: config.ARMATURE_PUBLIC_URL,
    viewers: new Viewers(config, new Sessions(redis), log),
    commands: new Commands(queues),
    vitals: new Vitals(redis, queues, config.ARMATURE_DAILY_BUDGET),
    itemsFor: (viewer) => new Items(redis, viewer),
  };
}
