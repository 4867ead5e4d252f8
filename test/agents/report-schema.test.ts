import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { jsonSchemaOf, strictAnswerIn, strictSchemaOf } from '../../src/agents/report-schema.js';
import * as reports from '../../src/core/work/reports.js';
import { requireStrict } from '../support/mock-model-responses.js';

const asSent = (schema: object) => JSON.parse(JSON.stringify(schema));
const everyReport = Object.entries({ ...reports, planReportFor: reports.planReportFor(['acme/api']) })
  .filter(([name]) => name.includes('Report'))
  .flatMap(([name, report]) =>
    (typeof report === 'function' ? [report([]), report(['F1', 'F2'])] : [report]).map((each) => [name, each] as const),
  );

test.each(everyReport)('%s is acceptable in strict mode, which as written it is not', (_name, report) => {
  expect(() => requireStrict(asSent(strictSchemaOf(report)))).not.toThrow();
  expect(() => requireStrict(jsonSchemaOf(report))).toThrow('Invalid schema');
});

test('a strict answer gives null for what it has not got, and reads as if that were left out', () => {
  const finding = { severity: 'Minor', text: 'A typo.', line: 0 };
  const review = { spec: 'pass', quality: 'pass', summary: '', findings: [finding], unproven: [] };
  const answer = { ...review, findings: [{ ...finding, gap: null, file: null }], guesswork: null };
  const schema = asSent(strictSchemaOf(reports.reviewReport));
  const fits = new Ajv().compile(schema);

  expect([answer, review, { ...answer, spec: null }, { ...answer, spec: 'fine' }].map((each) => fits(each))).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect(reports.reviewReport.parse(strictAnswerIn(JSON.stringify(answer)))).toEqual(review);
  expect(JSON.stringify(schema)).toContain('what a person has to decide');
});
