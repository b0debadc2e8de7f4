import type { Ecosystem, Folder, Found } from '../check.js';

async function testsOf({ names, read }: Folder): Promise<Found[]> {
  const test = (line: string, foundIn: string) => [{ name: 'test', line: `bundle exec ${line}`, foundIn }];
  if (names.includes('.rspec') || names.includes('spec')) return test('rspec', 'Gemfile');
  const rakefile = (await read('Rakefile')) ?? '';
  if (rakefile.includes('Rails.application')) return names.includes('test') ? test('rails test', 'Rakefile') : [];
  return /TestTask|task[ (]+:?["']?test\b/.test(rakefile) ? test('rake test', 'Rakefile') : [];
}

const LINTERS = [
  { name: 'rubocop', line: 'bundle exec rubocop', foundIn: '.rubocop.yml' },
  { name: 'standard', line: 'bundle exec standardrb', foundIn: '.standard.yml' },
];

export const ruby: Ecosystem = {
  manifest: /^Gemfile$/,
  checks: async (folder) => [...(await testsOf(folder)), ...LINTERS.filter((it) => folder.names.includes(it.foundIn))],
};
