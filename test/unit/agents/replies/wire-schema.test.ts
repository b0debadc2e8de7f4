import assert from 'node:assert/strict';
import { Ajv } from 'ajv';
import { readReply } from '../../../../src/agents/replies/read.js';
import { wireSchema } from '../../../../src/agents/replies/wire-schema.js';

describe('wireSchema', () => {
  it('leaves free text free', () =>
    assert.deepEqual([wireSchema('edit'), wireSchema('research')], [undefined, undefined]));

  it('is strict draft-07 throughout', () => {
    for (const kind of ['critique', 'verification', 'judgement', 'validation', 'evaluation', 'breakdown'] as const) {
      new Ajv({ strict: true, allowUnionTypes: true }).compile(wireSchema(kind) ?? assert.fail(kind));
      JSON.stringify(
        wireSchema(kind),
        (_, value: { properties?: object; required?: string[]; additionalProperties?: boolean }) => {
          if (value.properties)
            assert.deepEqual([value.required, value.additionalProperties], [Object.keys(value.properties), false]);
          return value;
        },
      );
    }
  });

  it('takes null for what is absent, as the reader does', () => {
    const absent = ['id', 'file', 'line', 'evidence', 'impact', 'recommendation', 'confidence', 'structural', 'proof'];
    const finding = { severity: 'nit', summary: 'Typo' };
    const findings = [{ ...finding, ...Object.fromEntries(absent.map((key) => [key, null])) }];
    const reply = { verdict: 'APPROVE', findings, criteria: [], results: null, summary: null, blocked: null };
    const fits = new Ajv({ allowUnionTypes: true }).compile(wireSchema('critique') ?? {});
    assert.deepEqual([fits(reply), fits({ ...reply, verdict: null })], [true, false]);
    assert.deepEqual(readReply('critique', JSON.stringify(reply), { prompt: '' }), {
      reply: { verdict: 'APPROVE', findings: [finding], criteria: [] },
    });
  });
});
