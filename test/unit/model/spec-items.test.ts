import assert from 'node:assert/strict';
import fc from 'fast-check';
import { criteriaOf, requirementsOf } from '../../../src/model/spec-items.js';

describe('the items of a spec', () => {
  it('are read in any mix of styles', () => {
    const styles = [
      '- ID: TEXT',
      '* **ID**: TEXT',
      '**ID:** TEXT',
      '### ID — TEXT',
      '| ID | TEXT |',
      '1. ID. TEXT',
      '- [ ] ID TEXT',
      'ID：TEXT',
      '-\u00a0[ID] TEXT',
      '### ID\n\nTEXT',
      '- `ID` - TEXT',
    ];
    const items = fc.array(fc.tuple(fc.constantFrom(...styles), fc.constantFrom('R', 'AC')), { maxLength: 12 });
    const property = fc.property(items, fc.constantFrom('\n', '\n\n', '\r\n'), (list, gap) => {
      const expected = list.map(([, kind], at) => ({ id: `${kind}${at + 1}`, text: `It does thing ${at}` }));
      const spec = expected.map(({ id, text }, at) => list[at]?.[0].replace('ID', id).replace('TEXT', text)).join(gap);
      assert.deepEqual(
        requirementsOf(spec),
        expected.filter(({ id }) => id.startsWith('R')),
      );
      assert.deepEqual(
        criteriaOf(spec),
        expected.filter(({ id }) => id.startsWith('AC')),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('count where they are defined, not where they are mentioned', () => {
    const spec =
      'R9 is a robot.\n- R7 and R8 are later.\n- R5–R6 too\n```\n- R4: Code\n```\n- R1: It greets\n  the reader.\n- Other\n- AC1 (R1): It shows R2.\n\n| R1 | AC1 |';
    assert.deepEqual(requirementsOf(spec), [{ id: 'R1', text: 'It greets the reader.' }]);
    assert.deepEqual(criteriaOf(spec), [{ id: 'AC1', text: '(R1): It shows R2.' }]);
  });

  const lists: Record<string, string> = {
    'a checklist under a heading':
      '# Jam\n- Sweet\n## Acceptance criteria\n- [ ] It sets\n- [x] It keeps\n## Notes\n- Stir',
    'a bold label for each story':
      '**Acceptance Scenarios**:\n\n1. It sets\n\n### Story 2\n- Hot\n\n**Acceptance**\n1. It keeps',
    'a plain label, and a list after other text': 'Acceptance criteria:\n* It sets\n* It keeps\n\nSee also:\n* Jelly',
    'a label in a list': '- Acceptance:\n  - It sets\n  - It keeps\n- Risks:\n  - It burns',
    'a label right below a list': '- Sweet\nAcceptance criteria:\n- It sets\n- It keeps',
    'groups under the heading': '## Acceptance\n### Hot\n- It sets\n### Cold\n- It\n  - keeps',
    'an id on one of them': '## Acceptance criteria\n- It sets\n- AC2: It keeps',
    'another language': '## Critères d’acceptation\n- It sets\n- It keeps',
    'an example in a code block': '## Acceptance criteria\n- It sets\n```\n- It burns\n```\n- It keeps',
  };
  for (const [name, spec] of Object.entries(lists)) {
    it(`are the items of a list about acceptance, with ${name}`, () => {
      assert.deepEqual(criteriaOf(spec), [
        { id: 'AC1', text: 'It sets' },
        { id: 'AC2', text: 'It keeps' },
      ]);
    });
  }

  it('are not the lists of a document whose subject is an acceptance', () => {
    assert.deepEqual(criteriaOf('# Acceptance of invitations\n- By mail\n## Notes\n- Later'), []);
  });

  it('are the scenarios of a requirement, unless it is removed', () => {
    const requirement = (name: string) =>
      `### Requirement: Jam\n#### Scenario: ${name}\n- **WHEN** it cools\n- **THEN** it sets\n`;
    const spec = `## ADDED Requirements\n${requirement('Cold')}## REMOVED Requirements\n${requirement('Old')}`;
    assert.deepEqual(criteriaOf(spec), [{ id: 'AC1', text: 'Cold: WHEN it cools THEN it sets' }]);
  });
});
