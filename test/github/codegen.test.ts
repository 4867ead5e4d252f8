import { expect, test } from '@jest/globals';
import { execa } from 'execa';

test("the generated types are those of today's operations, and each operation is valid in GitHub's schema", async () => {
  const { stderr, exitCode } = await execa('node', ['scripts/codegen.js', '--check'], { reject: false });
  expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 0 });
});
