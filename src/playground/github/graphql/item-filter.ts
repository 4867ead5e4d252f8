// The filters of a project's views, as `ProjectV2.items(query:)` takes them.
import { canSeeNode } from '../model/access.js';
import type { ProjectItem } from '../model/types.js';
import { notSimulated, type ResolverContext } from './resolver.js';

type Test = (item: ProjectItem) => boolean;

const TERM = /(?:"[^"]*"|\S)+/g;
const VALUE = /"([^"]*)"|[^,]+/g;
const PRESENCE = ['status', 'label'];
/** The values that each key takes, where it does not take any text. */
const KEYWORDS: Record<string, string[]> = {
  is: ['issue', 'pr', 'draft', 'open', 'closed', 'merged'],
  no: PRESENCE,
  has: PRESENCE,
};

/** Every term must hold. A term is `key:a,"b c"`, which any of its values satisfies, perhaps after a minus. */
export function parseFilter(query: string, context: ResolverContext): Test {
  const tests = (query.match(TERM) ?? []).map((term): Test => {
    const [, minus, key = '', list = ''] =
      /^(-?)(status|label|repo|is|no|has):(.+)$/.exec(term.toLowerCase()) ?? notSimulated(`The filter ${term}`);
    const values = [...list.matchAll(VALUE)].map(([bare, quoted]) => quoted ?? bare);
    if (!values.every((value) => KEYWORDS[key]?.includes(value) ?? !value.includes('*'))) {
      notSimulated(`The filter ${term}`);
    }
    return (item) =>
      traits(item, key, context).some((trait) => values.includes(trait.toLowerCase())) !== Boolean(minus);
  });
  return (item) => tests.every((test) => test(item));
}

function traits(item: ProjectItem, key: string, context: ResolverContext): string[] {
  const { project, status, content } = item;
  if (key === 'is') return kinds(item, context);
  if (key === 'no' || key === 'has') {
    return PRESENCE.filter((field) => traits(item, field, context).length > 0 === (key === 'has'));
  }
  if (key === 'status') return status && project.statusField.name.toLowerCase() === key ? [status.option.name] : [];
  if (content.__typename === 'DraftIssue' || !canSeeNode(context.caller, content)) return [];
  return key === 'repo' ? [content.repository.nameWithOwner] : [...content.labels].map(({ name }) => name);
}

function kinds({ content }: ProjectItem, { world, caller }: ResolverContext): string[] {
  const { looseItemFilters } = world.settings;
  if (content.__typename === 'DraftIssue') return looseItemFilters ? ['draft', 'open', 'issue'] : ['draft', 'open'];
  if (!looseItemFilters && !canSeeNode(caller, content)) return [];
  if (content.__typename === 'Issue') return ['issue', content.state];
  return [
    'pr',
    content.state,
    ...(content.state === 'MERGED' ? ['closed'] : []),
    ...(content.isDraft ? ['draft'] : []),
  ];
}
