import { expect, test } from '@jest/globals';
import { parseRole } from '../../../src/core/work/roles.js';

test('front matter that was pasted with no-break spaces is read as if typed', () => {
  const matter = '--- \nname: tax-adviser\ndescription: "Checks sales tax."\nmodel: strong\n---\n';
  expect(parseRole('file.md', `${matter.replaceAll(' ', '\u00A0')}You check.`)).toEqual({
    name: 'tax-adviser',
    description: 'Checks sales tax.',
    strong: true,
    text: 'You check.',
  });
});
