import { expect, test } from '@jest/globals';
import type { Config } from '../../src/app/config/config.js';
import { setIn } from '../../src/app/config/environment.js';
import { createLog } from '../../src/app/log.js';

test("a secret that a library's error quotes does not reach the log", () => {
  const secrets = {
    ANTHROPIC_API_KEY: 'sk-dummy-key',
    PRIVATE_KEY: 'first line\nsecond line',
    WEBHOOK_SECRET: 'hush "hush"',
  };
  const config = { ...secrets, LOG_LEVEL: 'info', REDIS_URL: 'redis://:pass%40word@127.0.0.1' } as Config;
  setIn(config);
  let line = '';
  const log = createLog(config, { write: (text) => (line += text) });

  const quoted = [...Object.values(secrets), 'pass@word', `ghs_${'a'.repeat(36)}`];
  log.child({ item: 'acme/shop#1' }).error({ err: new Error(quoted.join(' | ')) }, 'failed');
  expect(JSON.parse(line)).toMatchObject({
    item: 'acme/shop#1',
    err: { message: quoted.map(() => '[secret]').join(' | ') },
  });
});
