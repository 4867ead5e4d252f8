// A button posts a comment as the person, which the reconciler then checks and applies like any other command.
import { keyFor } from '../../core/keys.js';
import type { Ref, RepoName } from '../../core/refs.js';
import { openIssue, say } from '../../github/person.js';
import type { Queues } from '../../store/queues.js';
import type { SignedInPerson } from './viewers.js';

export class Commands {
  constructor(private readonly queues: Queues) {}

  async give({ github }: SignedInPerson, ref: Ref, command: 'work' | 'stop' | 'retry', guidance = ''): Promise<void> {
    await say(github, ref, `/armature ${command} ${guidance.replace(/\s+/g, ' ')}`.trim());
    // Without a public URL no webhook will announce the comment.
    await this.queues.enqueue([keyFor(ref)]);
  }

  async fileAndWork(person: SignedInPerson, repo: RepoName, title: string, body: string): Promise<Ref> {
    const ref = await openIssue(person.github, repo, title, body);
    await this.give(person, ref, 'work');
    return ref;
  }
}
