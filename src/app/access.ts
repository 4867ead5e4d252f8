import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import type { AccessQuestion } from '../core/reconcile/scope.js';
import { accessKey, commandKey } from '../core/reconcile/state.js';
import { canWrite } from '../github/access.js';
import type { GitHub } from '../github/client.js';
import type { VoidCommands } from '../store/void-commands.js';

interface Answer {
  askedAt: number;
  canWrite: boolean;
}

/** Who can write where. Each command and each start of a run is checked afresh; any other answer is good for a minute. */
export class Access {
  private readonly answers = new LRUCache<string, Answer, { github: GitHub; question: AccessQuestion }>({
    max: 10_000,
    ttl: 60_000,
    fetchMethod: async (_key, _stale, { context: { github, question } }) => {
      const answer = { askedAt: Date.now(), canWrite: await canWrite(github, question.repo, question.login) };
      if (question.commandId) this.answers.set(accessKey(question.repo, question.login), answer);
      return answer;
    },
  });

  constructor(private readonly voidCommands: VoidCommands) {}

  /** Keyed by `accessKey`. A command whose author ever lacked access is there too, as false, by its `commandKey`. */
  async ask(github: GitHub, questions: readonly AccessQuestion[]): Promise<Map<string, boolean>> {
    const keysOf = ({ repo, commandId }: AccessQuestion): string[] => (commandId ? [commandKey(repo, commandId)] : []);
    const isVoid = (question: AccessQuestion): boolean => keysOf(question).some((key) => known.has(key));
    const known = await this.voidCommands.among([...new Set(questions.flatMap(keysOf))]);
    // What was answered for a void command must not be used for a new one.
    const open = questions.map((question) => (isVoid(question) ? { ...question, commandId: undefined } : question));
    const writers = await this.writers(github, open);
    const refused = open.filter(({ repo, login }) => !writers.get(accessKey(repo, login))).flatMap(keysOf);
    return new Map([...writers, ...[...known, ...refused].map((key) => [key, false] as const)]);
  }

  /** Asks again about those who were last asked about before `since`. Returns whether one of them cannot write. */
  async anyRevoked(github: GitHub, questions: AccessQuestion[], since: number): Promise<boolean> {
    for (const key of questions.map(({ repo, login }) => accessKey(repo, login))) {
      if ((this.answers.peek(key)?.askedAt ?? since) < since) this.answers.delete(key);
    }
    const revoked = [...(await this.writers(github, questions))].filter(([, writes]) => !writes);
    // What was answered for their commands is out of date too.
    for (const key of [...this.answers.keys()]) {
      if (revoked.some(([person]) => key.startsWith(`${person} `))) this.answers.delete(key);
    }
    return revoked.length > 0;
  }

  private async writers(github: GitHub, questions: AccessQuestion[]): Promise<Map<string, boolean>> {
    // Each person is asked about once: for their latest command, if they have given any.
    const commandsLast = [...questions].sort((one, other) => Number(!!one.commandId) - Number(!!other.commandId));
    const distinct = new Map(commandsLast.map((question) => [accessKey(question.repo, question.login), question]));
    const answer = async ([key, question]: [string, AccessQuestion]): Promise<[string, boolean]> => {
      const cacheKey = question.commandId ? `${key} ${question.commandId}` : key;
      const answered = await this.answers.forceFetch(cacheKey, { context: { github, question } });
      return [key, answered.canWrite];
    };
    return new Map(await pMap(distinct, answer, { concurrency: 8 }));
  }
}
