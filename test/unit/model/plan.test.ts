import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LIMITS } from '../../../src/model/limits.js';
import { checkPlan, inDependencyOrder } from '../../../src/model/plan-check.js';
import { looksLikePlan, parsePlan } from '../../../src/model/plan.js';

const CLEAN = `---
spec: "peer-auth"
---
## Steps
### P1: Add the store
- **Files:** [src/store.ts, test/store.test.ts]
- **Description:** Covers R1 and finding C2.
- **Dependencies:** []

### P2: Use it
- **Files:** [src/app.ts]
- **Dependencies:** [P1]
- **Tests:** It starts.
`;
const summaryOf = (text: string) =>
  parsePlan(text).steps.map(({ id, title, files, dependencies }) => [id, title, files, dependencies]);
const idsOf = (text: string) => parsePlan(text).steps.map(({ id }) => id);
const planOf = (graph: Record<string, string>) =>
  Object.entries(graph)
    .map(([id, needs]) => `### ${id}: Do ${id}\n- Dependencies: ${needs}\n`)
    .join('\n');
const faultsOf = (text: string, input = {}) => checkPlan(parsePlan(text), input);

describe('parsePlan', () => {
  it('reads a clean plan', () => {
    const { spec, notes, steps } = parsePlan(`${CLEAN}\n## Design\nKeep it small.`);
    assert.equal(spec, 'peer-auth');
    assert.match(notes, /## Steps\n## Design\nKeep it small.$/);
    assert.deepEqual(steps[1], {
      id: 'P2',
      title: 'Use it',
      files: ['src/app.ts'],
      dependencies: ['P1'],
      followsEarlier: false,
      done: false,
      text: CLEAN.slice(CLEAN.indexOf('### P2')).trim(),
      line: 10,
    });
    assert.deepEqual(steps[0]?.files, ['src/store.ts', 'test/store.test.ts']);
  });

  const variants: Record<string, string> = {
    'a byte order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    'other heading levels': CLEAN.replace('### P1', '## P1').replace('### P2', '#### P2'),
    'no space after the hashes': CLEAN.replaceAll('### ', '###'),
    'dashes after ids': CLEAN.replace(/(P\d):/g, '$1 —'),
    'bold ids': CLEAN.replace(/(P\d):/g, '**$1:**'),
    'ids in brackets, after an emoji': CLEAN.replace(/(P\d):/g, '✅ [$1]'),
    'the word Step': CLEAN.replace(/(P\d):/g, 'Step $1.'),
    'bold lines for headings': CLEAN.replace(/### (.*)/g, '**$1**'),
    'plain labels in capitals': CLEAN.replace(/\*\*(\w+):\*\*/g, (_, label: string) => `${label.toUpperCase()}:`),
    'colons outside the bold': CLEAN.replaceAll(':**', '**:'),
    'no bullets': CLEAN.replaceAll('- **', '**'),
    'typed bullets': CLEAN.replaceAll('- **', '• **'),
    'Depends on': CLEAN.replaceAll('Dependencies', 'Depends on')
      .replace('[]', 'n/a')
      .replace('[P1]', 'p1 (the store, see P2)'),
    'indented lists': CLEAN.replace(/ \[(.+)\]/g, (_, items: string) =>
      items
        .split(', ')
        .map((item) => `\n  - \`${item}\` — why`)
        .join(''),
    ),
    'lists that wrap': CLEAN.replace(', test', ',\n  test'),
    'labels as headings': CLEAN.replace(/- \*\*(\w+):\*\* /g, '#### $1\n'),
    'labels and values in bold': CLEAN.replace('- **Dependencies:** [P1]', '\n**Dependencies: P1**\n'),
    'labels and values as headings': CLEAN.replace('- **Dependencies:** [P1]', '#### Dependencies: P1'),
    'a table': CLEAN.replace(/- \*\*(\w+):\*\* (.*)/g, '| $1 | $2 |'),
    'notes on files': CLEAN.replace('[src/app.ts]', '.\\src\\app.ts (new, small)'),
    'non-breaking spaces': CLEAN.replaceAll(' ', '\u00a0'),
    'full-width colons': CLEAN.replaceAll(':', '：'),
    'rules between steps': CLEAN.replaceAll('- **', '**').replace('[]\n', '[]\n---\n'),
    'an example in a fence': `${CLEAN}\n\`\`\`md\n### P9: Example\n- Dependencies: P8\n\`\`\`\n`,
    'a step in a comment': `${CLEAN}\n<!--\n### P9: Later\n-->\n`,
    'a fence around it': `Here it is:\n\`\`\`markdown\n${CLEAN}\`\`\`\nDone.`,
    'a fence around it and one inside': `\`\`\`markdown\n${CLEAN.replace('### P2', '```sh\nls\n```\n### P2')}\`\`\`\n`,
    phases: CLEAN.replace('## Steps', '## Phase 1: Start').replace('### P2', '## Phase 2: End\n### P2'),
    'other sections': `${CLEAN.replace('## Steps', '## 1. Overview\n### R1: Tokens last\n## 2. Steps')}\n## 3. Risks\n### Note: none`,
    'parts of a step': `${CLEAN}#### Step 1: Write\n#### P2.1 Test\n`,
  };
  for (const [name, text] of Object.entries(variants)) {
    it(`reads the same with ${name}`, () => assert.deepEqual(summaryOf(text), summaryOf(CLEAN)));
  }

  it('needs only headings', () => {
    assert.deepEqual(idsOf('# Plan\n## Step 1: One\n## Step 2\n## Notes'), ['1', '2']);
    assert.deepEqual(idsOf('### P1: One\n### P2: Two'), ['P1', 'P2']);
  });

  it('reads dependencies as people write them', () => {
    const expected = {
      'P1 and P2': 'P1 P2',
      'P1–P3': 'P1 P2 P3',
      'Steps 1, 3': 'P1 P3',
      '"P1", \'P02\'': 'P1 P2',
      'after P2 is done.': 'P2 and all before',
      'all previous steps': 'and all before',
      'None (parallel with P2)': '',
      '—': '',
      'P1; can run in parallel with P2': 'P1',
      'Do P2': 'P2',
      '[P1](#p1)': 'P1',
      'P1, P9': 'P1 P9',
      'P1, setup': 'P1 setup',
      'the store': 'and all before',
      'Node 20': 'and all before',
      'no new ones': 'and all before',
    };
    for (const [written, ids] of Object.entries(expected)) {
      const { dependencies = [], followsEarlier } =
        parsePlan(planOf({ P1: '', P2: '', P3: '', P4: written })).steps[3] ?? {};
      assert.equal([...dependencies, ...(followsEarlier ? ['and all before'] : [])].join(' '), ids, written);
    }
    assert.deepEqual(parsePlan('## Step 1: A\n## Step 2: B\nDepends on: Step 1').steps[1]?.dependencies, ['1']);
  });

  it('keeps brackets that are part of a path', () => {
    assert.deepEqual(parsePlan('### P1: A\n- Files: [app/(shop)/[id].tsx, none.ts, __init__.py]').steps[0]?.files, [
      'app/(shop)/[id].tsx',
      'none.ts',
      '__init__.py',
    ]);
  });

  it('tells a plan from other documents', () => {
    assert.ok(looksLikePlan(CLEAN));
    assert.ok(looksLikePlan('### P1: One', 'auth-plan.md'));
    assert.ok(looksLikePlan('### Task 1: One\n- [ ] do it'));
    assert.ok(!looksLikePlan('# Incidents\n## P1: The site is down\nCall someone.', 'on-call.md'));
    assert.ok(!looksLikePlan('# Guide\n## Step 1: Install\n## Step 2: Run', 'planets.md'));
    assert.ok(!looksLikePlan('# Spec\n### R1: It works', 'plan.md'));
  });

  it('gives ids that are safe in a branch name, whatever the text', () => {
    const piece = fc.oneof(
      fc.constantFrom(
        '\n',
        '\n### ',
        'P1',
        '\n- [ ] 1. ',
        'Step ',
        '..',
        '.lock',
        ': ',
        '\n- Files: ',
        '\n## Steps\n',
        '**',
        '```',
        'ſ1',
        'K',
      ),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const plan = parsePlan(pieces.join(''));
      for (const { id } of plan.steps) assert.match(id, /^[A-Za-z\d](?:[\w-]|\.\d)*$/);
      assert.equal(
        checkPlan(plan, {}).some(({ key }) => key === 'no-steps'),
        plan.steps.length === 0,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('checkPlan', () => {
  it('passes a sound plan', () =>
    assert.deepEqual(faultsOf(CLEAN, { spec: '- R1: It lasts', findingIds: ['C2'] }), []));

  it('names each fault with its steps and its line', () => {
    assert.deepEqual(faultsOf(`${planOf({ P1: 'P2', P2: 'P1', P3: 'P9', P4: 'P4' })}### p3: Again`), [
      { key: 'duplicate:p3', message: 'Two steps have the id p3, at lines 7 and 12.', line: 12 },
      { key: 'unknown:P3:P9', message: 'Step P3 depends on "P9", which is not a step of this plan.', line: 7 },
      { key: 'cycle:P1,P2', message: 'Steps depend on each other in a cycle: P1 → P2 → P1.', line: 1 },
      { key: 'cycle:P4', message: 'Step P4 depends on itself.', line: 10 },
    ]);
  });

  it('wants each requirement and finding named by a step', () => {
    const spec = [1, 2, 3, 4, 5, 6, 7].map((number) => `- R${number}: It works`).join('\n');
    const faults = faultsOf('R4 is left.\n### P1: Cover **R1**–**R3**, r5/R6, R70, sec-a-1 and #9', {
      spec,
      findingIds: ['SEC-A-1', '#9', 'C7'],
    });
    assert.deepEqual(
      faults.map(({ key }) => key),
      ['requirement:R4', 'requirement:R7', 'finding:C7'],
    );
  });

  it('takes a chain as long as the limit, and no more', () => {
    const chain = (length: number) =>
      planOf(
        Object.fromEntries(Array.from({ length }, (_, at) => [`P${at + 1}`, at + 1 < length ? `P${at + 2}` : ''])),
      );
    assert.deepEqual(faultsOf(chain(LIMITS.planSteps)), []);
    assert.equal(faultsOf(chain(LIMITS.planSteps + 1))[0]?.key, 'too-many-steps');
  });

  it('finds a cycle exactly when no order exists', () => {
    const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 2 }), { minLength: 1, maxLength: 8 });
    const property = fc.property(graphs, (edges) => {
      const plan = parsePlan(
        planOf(
          Object.fromEntries(
            edges.map((needs, at) => [`P${at}`, needs.map((need) => `P${need % edges.length}`).join(', ')]),
          ),
        ),
      );
      const order = inDependencyOrder(plan.steps);
      const isSorted = order.every(({ dependencies }, at) =>
        dependencies.every((need) => order.slice(0, at).some(({ id }) => id === need)),
      );
      assert.equal(order.length, edges.length);
      assert.equal(checkPlan(plan, {}).length === 0, isSorted);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
