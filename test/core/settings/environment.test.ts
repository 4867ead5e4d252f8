import { expect, test } from '@jest/globals';
import { DEFAULT_CEILING, parseSettings } from '../../../src/core/settings/parse.js';

const parse = (file: object) => parseSettings(JSON.stringify(file), DEFAULT_CEILING);
const db = { image: 'postgres:17', port: 5432 };

test.each([
  [' golang ', 'golang:latest'],
  ['registry.example.com:5000/team/tools', 'registry.example.com:5000/team/tools:latest'],
  [`python@sha256:${'a'.repeat(64)}`, `python@sha256:${'a'.repeat(64)}`],
])('the image %j names exactly one image', (image, meant) => {
  expect(parse({ image }).image).toBe(meant);
});

test.each([
  [{ image: 'Python 3' }, '`image` must be the name of a container image'],
  [{ env: { PORT: 80 } }, '`env.PORT` must be text, in quotes'],
  [{ env: { PATH: '/bin' } }, '`env.PATH` cannot be set'],
  [{ env: ['A=1'] }, '`env` must be an object'],
  [{ services: { db: { image: 'postgres' } } }, '`services.db.port` must be a port number'],
  [{ services: { db: { ...db, ports: [] } } }, '`services.db.ports` is not a known key. Use `image`'],
  [{ services: { '`@ada': db } }, 'must be named with letters'],
  [{ services: { a: db, b: db, c: db, d: db, e: db, f: db } }, 'at most 5'],
])('%j is refused with the key and the cause', (file, message) => {
  expect(() => parse(file)).toThrow(message);
});
