import type { Redis } from 'ioredis';
import type { Ref } from '../core/refs.js';
import type { Assignment, RunStatus } from '../core/run.js';
import { fenced, type Lease } from './lease.js';
import { keyOf, RETENTION_SECONDS, readJson } from './redis.js';

export function runLeaseKey(runId: string): string {
  return keyOf('lease', runId);
}

/** Where the two loops meet: `reconcile` writes an item's assignment, and `work` its status. */
export class Runs {
  constructor(private readonly redis: Redis) {}

  assign(lease: Lease, assignment: Assignment): Promise<void> {
    const { item, runId } = assignment;
    return fenced(this.redis, lease, [
      ['SET', keyOf('assignment', runId), JSON.stringify(assignment), 'EX', RETENTION_SECONDS],
      statusCommand(item, { runId, phase: 'active' }),
    ]);
  }

  /** The run's worker finds its lease gone within a second, and can write nothing more. */
  revoke(lease: Lease, item: Ref, runId: string): Promise<void> {
    return fenced(this.redis, lease, [
      ['DEL', keyOf('assignment', runId), runLeaseKey(runId)],
      statusCommand(item, { runId, phase: 'revoked' }),
    ]);
  }

  report(lease: Lease, item: Ref, status: RunStatus): Promise<void> {
    const finished = status.phase === 'ended' ? [['DEL', keyOf('assignment', status.runId)]] : [];
    return fenced(this.redis, lease, [statusCommand(item, status), ...finished]);
  }

  /** Missing once the run has ended or was revoked. */
  assignment(runId: string): Promise<Assignment | undefined> {
    return readJson(this.redis, keyOf('assignment', runId));
  }

  status(item: Ref): Promise<RunStatus | undefined> {
    return readJson(this.redis, keyOf('status', item));
  }
}

function statusCommand(item: Ref, status: RunStatus): (string | number)[] {
  return ['SET', keyOf('status', item), JSON.stringify(status), 'EX', RETENTION_SECONDS];
}
