// An issue's `Depends on` lines.
import type { Surveyed } from '../core/control/snapshot.js';
import type { Issue } from '../core/facts.js';
import type { Ref } from '../core/refs.js';
import { type Aliases, readDependencies } from '../core/text/references.js';

export async function dependenciesOf(
  { body }: Issue,
  aliases: () => Promise<Aliases>,
): Promise<Pick<Surveyed, 'dependsOn' | 'dependencyProblems'>> {
  const plain = readDependencies(body);
  // Aliases cost a read of every repository, so they are looked up only for a line that needs more than its words.
  const { refs, problems } = plain.problems.length > 0 ? readDependencies(body, await aliases()) : plain;
  return { dependsOn: refs, dependencyProblems: problems };
}

/** People write references in any case, and to repositories that have since been renamed. */
export function withBlockersNamed<Node extends Surveyed>(
  node: Node,
  canonical: ReadonlyMap<Ref, Ref | undefined>,
): Node {
  const missing = node.dependsOn.filter((ref) => canonical.has(ref) && !canonical.get(ref));
  return {
    ...node,
    dependsOn: node.dependsOn.flatMap((ref) => canonical.get(ref) ?? []),
    dependencyProblems: [
      ...node.dependencyProblems,
      ...missing.map((ref) => `${node.ref} depends on \`${ref}\`, which is not an issue that the App can see.`),
    ],
  };
}
