// A small Node project whose tests the engine can list.
import type { Project } from './project.js';

/** A file of node:test tests, from their names and bodies. `add` is the project's module. */
export function testsOf(bodies: Record<string, string>): string {
  const tests = Object.entries(bodies).map(([name, body]) => `test('${name}', () => {\n  ${body}\n});\n`);
  return `const assert = require('node:assert');\nconst fs = require('node:fs');\nconst { test } = require('node:test');\nconst add = require('./add.js');\n${tests.join('')}`;
}

export const ADDS = { adds: 'assert.equal(add(2, 3), 5);' };

export function commitNodeProject(project: Project, scripts: object = {}, files: Record<string, string> = {}): void {
  project.commit({
    'package.json': JSON.stringify({ scripts: { test: 'node --test', ...scripts } }),
    'add.js': 'module.exports = (a, b) => a + b;\n',
    'add.test.js': testsOf(ADDS),
    ...files,
  });
}

export const rolesIn = (project: Project): string[] => project.calls().map(({ role }) => role);
