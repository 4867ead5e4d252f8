import { expect, test } from '@jest/globals';
import { leavesOf } from '../../../src/core/reconcile/graph.js';

/** `links` gives each issue's children. The first is the epic. */
function leavesIn(links: [string, string[]][]) {
  const issues = new Map(links.map(([ref, children]) => [ref, { ref, issue: { children, hiddenChildren: 0 } }]));
  return leavesOf({ issues }, issues.get(links[0][0])).map(({ ref }) => ref);
}

test("all of GitHub's eight levels flatten to their leaves, in order", () => {
  const levels = [...'1234567'];
  const groups = levels.map((level) => [`group ${level}`, [`leaf ${level}`, `group ${Number(level) + 1}`]]);
  const leaves = [...levels.map((level) => `leaf ${level}`), 'group 8'];
  expect(leavesIn([...groups, ...leaves.map((leaf) => [leaf, []])])).toEqual(leaves);
});

test('a child that is seen under two parents, or a group under itself, is one leaf', () => {
  const links = { epic: ['group', 'leaf'], group: ['leaf', 'epic'], leaf: [] };
  expect(leavesIn(Object.entries(links))).toEqual(['leaf']);
});
