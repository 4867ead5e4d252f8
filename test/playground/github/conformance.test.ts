import { expect, test } from '@jest/globals';
import { SIMULATED_ROUTES } from '../../../src/playground/github/rest/router.js';
import { assertConforms, replyProblems, requestProblems, webhookProblems } from '../../support/openapi.js';
import { setUp, WEB } from './harness.js';

test('the checker finds a bad route, parameter, body, reply and webhook', () => {
  const route = '/repos/{owner}/{repo}/issues';
  const path = `${WEB}/issues`;
  expect(requestProblems({ method: 'PUT', route, path })).toEqual(['no such route']);
  expect(requestProblems({ method: 'GET', route, path: `${path}?state=shut&colour=red&page=2` })).toHaveLength(2);
  expect(requestProblems({ method: 'POST', route, path, body: { titel: 'x' } })).toHaveLength(2);
  expect(replyProblems({ method: 'GET', route, status: 200, reply: [{ id: 1 }] })).toHaveLength(1);
  expect(replyProblems({ method: 'GET', route, status: 202 })).toEqual(['undocumented status 202']);
  expect(webhookProblems({ event: 'issues', payload: { action: 'opened' } })).toHaveLength(1);
});

test('a route that is not simulated answers 501 and fails the check', async () => {
  const { github, bot, forgetLastRequest } = await setUp();
  expect((await bot.send(`GET ${WEB}/releases`)).status).toBe(501);
  expect(() => assertConforms(github)).toThrow('releases');
  forgetLastRequest();
});

test('every simulated route is one that GitHub describes, but for the download of a log', () => {
  const undescribed = SIMULATED_ROUTES.filter((line) => {
    const [method, route] = line.split(' ') as [string, string];
    return requestProblems({ method, route, path: '/' }).includes('no such route');
  });
  expect(undescribed).toEqual(['GET /_logs/{job}']);
});
