// How the service as a whole is doing. None of it names a repository.
import type { Redis } from 'ioredis';
import { LANES, type Lane } from '../../core/views/overview.js';
import { Allowances, type InstallationAllowance } from '../../store/allowances.js';
import { Overview } from '../../store/overview.js';
import type { QueueHealth, Queues } from '../../store/queues.js';
import { type DaySpend, Spend } from '../../store/spend.js';

export interface Health {
  queues: QueueHealth[];
  allowances: InstallationAllowance[];
}

export interface Spending {
  /** Oldest first, and today last. */
  days: DaySpend[];
  dailyBudgetUsd: number;
}

export class Vitals {
  constructor(
    private readonly redis: Redis,
    private readonly queues: Queues,
    private readonly dailyBudgetUsd: number,
  ) {}

  async health(): Promise<Health> {
    const [queues, allowances] = await Promise.all([this.queues.health(), new Allowances(this.redis).current()]);
    return { queues, allowances };
  }

  async spending(): Promise<Spending> {
    return { days: await new Spend(this.redis).byDay(), dailyBudgetUsd: this.dailyBudgetUsd };
  }

  async counts(): Promise<{ lane: Lane; count: number }[]> {
    const overview = new Overview(this.redis);
    const repos = await overview.repositories();
    return Promise.all(LANES.map(async (lane) => ({ lane, count: await overview.count(repos, lane) })));
  }
}
