import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parsePlan } from '../../../src/model/plan.js';
import { stepsToBuild, withDependencies } from '../../../src/model/plan/order.js';
import { checkPlan } from '../../../src/model/plan-check.js';

const toBuild = (text: string) => stepsToBuild(parsePlan(text).steps, ({ done }) => done);
/** Such as "1 2<1": step 1, then step 2 on top of it. */
const orderOf = (text: string) =>
  toBuild(text)
    .map(({ id, dependencies }) => (dependencies.length > 0 ? `${id}<${dependencies.join(',')}` : id))
    .join(' ');

describe("other tools' plans", () => {
  const plain: Record<string, [plan: string, order: string]> = {
    'task headings': ['# Jam\n### Task 1: Pick\n- [ ] go\n### Task 2: Boil\n**Files:**\n- Modify: `pot.ts`', '1 2<1'],
    'a title that names a phase': ['# Phase 2: Jam\n## Step 1 — Pick\n### 1a. Ladder\n## Step 2 — Boil', '1 2<1'],
    'tasks with steps of their own': ['## Task 1: A\n### Step 1\n### Step 2\n## Task 2: B\n**Step 1: x**', '1 2<1'],
    'tasks in phases': ['## Phase 1\n### Task 1.1\n### Task 1.2\n## Phase 2\n- [ ] Label', '1.1 1.2<1.1 2<1.2'],
    'numbers that start again in each phase': ['## Phase 1\n### Step 1\n## Phase 2\n### Step 1', '1 2<1'],
    'phases among other sections': [
      '**Prerequisites**: plan.md\n## Phase 1: Setup\n- [ ] T001 Pick\n## Phase 2: Story (Priority: P1)\n- [ ] T002 [P] Boil\n## Dependencies\n### Phase Dependencies\n- Phase 2 needs 1',
      '1 2<1',
    ],
    'numbered headings over checklists': ['## 1. Pick\n- [ ] 1.1 Go\n## 2. Boil\n- [ ] 2.1 Stir', '1 2<1'],
    'headings in another language': ['## Étape 1 : Un\n- [ ] a\n## Étape 2 : Deux\n- [ ] b', '1 2<1'],
    'named steps that state dependencies': ['## api: A\nDepends on: db\n## db: B\nDepends on: none', 'db api<db'],
    'a numbered checklist': ['- [ ] 1. Pick\n- [ ] 1.1 Go\n- [-] 2. Boil\n  - [ ]* 2.1 Taste', '1 2<1'],
    'boxes in a numbered list': ['## Tasks\n1. [ ] Pick\n2. [ ] Boil\n## Acceptance\n1. [ ] It sets', '1 2<1'],
    'libraries for dependencies': ['## Task 1: A\nDependencies: zod\n## Task 2: B\nPrerequisites: a big pot', '1 2<1'],
    'dependencies in a code block': ['## Task 1: A\n## Task 2: B\n### Dependencies\n```\nnpm i zod\n```', '1 2<1'],
    'a step that is silent among those that speak': [
      '### P1: A\nDependencies: none\n### P2: B\nDependencies: none\n### P3: C',
      'P1 P2 P3<P1,P2',
    ],
    'a silent step that an earlier one needs': ['### P1: A\nDependencies: P2\n### P2: B', 'P2 P1<P2'],
    'ticked steps': [
      '## Task 1\n- [ ] a\n## Task 2\n- [X] b\n## Task 3 — ✅ DONE\n## Task 4\n- [x] c\n- [ ] d',
      '1 4<1',
    ],
    'ticked items': ['- [x] 1. Pick\n  - [ ]* 1.1 Optional\n- [x] 2. Boil\n  - [ ] 2.1 Stir\n- [ ] 3. Fill', '2 3<2'],
  };
  for (const [name, [plan, order]] of Object.entries(plain)) {
    it(`run as they are with ${name}`, () => {
      assert.equal(orderOf(plan), order);
      assert.equal(orderOf(`\ufeff${plan.replaceAll('\n', '\r\n')}`), order);
      assert.deepEqual(checkPlan(parsePlan(plan)), []);
    });
  }

  const notPlain: Record<string, string> = {
    'numbered headings over prose': '## Changes\n### 1. Add an index\n### 2. Use it',
    'a checklist under only one numbered heading': '## 1. Why\nBecause.\n## 2. Work\n- [ ] Pick',
    'a checklist with no numbers': '## Tasks\n- [ ] Pick\n- [ ] Boil',
    'an item with no number among the others': '- [ ] 1. Pick\n- [ ] Boil',
    'steps of an option': '## Options considered\n### Step 1: Add a server',
    'a step that is set aside': '## Phase 1: Pick\n## Phase 2: Sell (deferred)',
    'a step that is struck out': '## Task 1: Pick\n## Task 2: ~~Sell~~',
    'two lists of steps': '## Server\n### Step 1: A\n## Page\n### Step 1: B',
    JSON: JSON.stringify({ tasks: [{ id: 1, details: '\n## Step 1: Pick\n- [ ] 1. Go' }] }, null, 2),
  };
  for (const [name, plan] of Object.entries(notPlain)) {
    it(`have no plain steps with ${name}`, () => assert.deepEqual(parsePlan(plan).steps, []));
  }

  it('give a step of a checklist the lines below it', () => {
    const [first] = parsePlan('- [ ] 1. Pick\n  - _Requirements: 1.1_\n\n- [ ] 1.1 Go\n- [ ] 2. Boil').steps;
    assert.deepEqual([first?.title, first?.text], ['Pick', '- [ ] 1. Pick\n  - _Requirements: 1.1_\n\n- [ ] 1.1 Go']);
  });

  it('keep every unfinished step after all that is written before it, whichever are ticked', () => {
    const property = fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 9 }), (ticks) => {
      const steps = toBuild(ticks.map((ticked, at) => `## Task ${at}\n- [${ticked ? 'x' : ' '}] Work`).join('\n'));
      const open = ticks.flatMap((ticked, at) => (ticked ? [] : String(at)));
      for (const [at, id] of open.entries()) {
        const needed = withDependencies(steps, [id]).map((step) => step.id);
        assert.deepEqual(needed, open.slice(0, at + 1));
      }
      assert.equal(steps.length, open.length);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
