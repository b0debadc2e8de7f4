import { composerScripts } from '../../composer-json.js';
import type { Ecosystem, Found } from '../check.js';

/** For each gate, the scripts that may do its work, and else the tools, each known by its settings. */
const GATES: { name: string; script: RegExp; tools: [settings: RegExp, tool: string, options: string][] }[] = [
  {
    name: 'test',
    script: /^(tests?|phpunit)$/,
    tools: [
      [/^phpunit\.(dist\.)?xml/, 'pest', ''],
      [/^phpunit\.(dist\.)?xml/, 'phpunit', ' --log-junit junit.xml'],
    ],
  },
  {
    name: 'typecheck',
    script: /^(phpstan|psalm|analy[sz]e|static-analysis)$/,
    tools: [
      [/^phpstan\.(dist\.)?neon/, 'phpstan', ' analyse --no-progress'],
      [/^psalm\.xml/, 'psalm', ''],
    ],
  },
  {
    name: 'lint',
    script: /^(lint|cs[-:]check|check[-:](cs|style)|phpcs)$/,
    tools: [
      [/^\.?phpcs\.xml/, 'phpcs', ''],
      [/^\.php-cs-fixer\.(dist\.)?php$/, 'php-cs-fixer', ' fix --dry-run --diff'],
    ],
  },
];

export const php: Ecosystem = {
  manifest: /^composer\.json$/,
  async checks({ names, read }) {
    const manifest = (await read('composer.json')) ?? '';
    const scripts = [...composerScripts(manifest).keys()];
    const isRequired = (tool: string) => manifest.includes(tool === 'phpcs' ? 'php_codesniffer' : `/${tool}`);
    return GATES.flatMap(({ name, script, tools }): Found[] => {
      const own = scripts.find((it) => script.test(it));
      if (own) return [{ name, line: `composer run ${own}`, foundIn: 'composer.json', isScript: true }];
      const found = tools.flatMap(([settings, tool, options]) => {
        const foundIn = names.find((it) => settings.test(it));
        // Test runners often come with a framework's testing package, under another name.
        return foundIn && (isRequired(tool) || tool === 'phpunit')
          ? { name, line: `vendor/bin/${tool}${options}`, foundIn }
          : [];
      });
      return found.slice(0, 1);
    });
  },
};
