import { expect, test } from '@jest/globals';
import { fencedBlock } from '../../../src/core/text/code.js';

test.each([
  ['```sh review\nno\n```\n```sh implement\r\n\ta  \r\n\r\nb\r\n```\n```sh implement\nno\n```', '\ta  \n\nb'],
  ['- item\n  ~~~ sh  implement \n  a\n  ~~~', 'a'],
  ['```sh implement\n```', ''],
  ['````md\n```sh implement\nno\n```\n````', undefined],
  ['```sh implementer\nno\n```', undefined],
  ['<!--\n```sh implement\nno\n```\n-->', undefined],
])('the block in %j is %j', (body, content) => expect(fencedBlock(body, 'sh implement')).toBe(content));
