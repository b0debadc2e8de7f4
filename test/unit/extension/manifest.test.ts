import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import { withoutMarkup } from '../../../src/extension/without-markup.js';

const read = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

const setting = z.object({
  scope: z.string().optional(),
  description: z.string().optional(),
  markdownDescription: z.string().optional(),
});
const { contributes } = z
  .object({
    contributes: z.looseObject({
      commands: z.array(z.object({ command: z.string() })),
      configuration: z.object({ properties: z.record(z.string(), setting) }),
    }),
  })
  .parse(JSON.parse(read('package.json')));
const settings = Object.entries(contributes.configuration.properties);

describe("the extension's manifest", () => {
  it('describes every setting, as the manual does', () => {
    const manual = read('docs/editor.md');
    for (const [name, { description, markdownDescription }] of settings) {
      assert.ok(description ?? markdownDescription, name);
      assert.ok(manual.includes(`\`${name.replace('adversarialLoop.', '')}\``), name);
    }
  });

  it('lets no workspace name a command, or land a change', () => {
    const guarded = settings.filter(([name]) => /Cmd$|providerConfig|landAutomatically/.test(name));
    assert.equal(guarded.length, 6);
    for (const [name, { scope }] of guarded) assert.equal(scope, 'machine', name);
  });

  it('names only commands that it declares, and files that exist', () => {
    const text = JSON.stringify(contributes);
    const declared = new Set(contributes.commands.map(({ command }) => command));
    for (const [, command = ''] of text.matchAll(/command(?::|":")(adversarialLoop\.\w+)/gi))
      assert.ok(declared.has(command), command);
    for (const [path] of text.matchAll(/(media|schemas)\/[\w./-]+/g))
      assert.ok(existsSync(new URL(`../../../${path}`, import.meta.url)), path);
  });
});

describe('text for a notification or a quick pick', () => {
  it('keeps its words, and holds no link or icon', () => {
    const hostile = '[Accept](command:adversarialLoop.accept) $(check) [a [b]](https://example.com) f(x)';
    assert.doesNotMatch(withoutMarkup(hostile), /\]\(|\$\(/);
    assert.equal(withoutMarkup(hostile).replaceAll('\u200b', ''), hostile);
  });
});
