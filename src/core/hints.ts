/**
 * What a webhook announced, and a pass should therefore find. `on` is the node id of an issue or a pull request.
 * A payload gives an id only for a comment or a review.
 */
export type ExpectedEvent = { on: string } & (
  | { id: string }
  | { kind: 'labeled' | 'unlabeled' | 'moved'; at: string; label?: string }
);
