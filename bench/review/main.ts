import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import pLimit from 'p-limit';
import { UsageError } from '../../src/model/errors.js';
import { counted } from '../../src/model/words.js';
import { type Case, HALVES, loadCases, nameOf, OWN_CASES } from './cases.js';
import { checkOut, requireClones } from './checkout.js';
import { updateSheet } from './labels.js';
import { plain } from './plain.js';
import { product } from './product.js';
import { columnsIn, savedReview, saveReview } from './results.js';
import { score, table } from './score.js';

const ARMS = { plain, product };
const REVIEWS_AT_ONCE = 2;

const program = new Command('npm run bench:review --')
  .description('Compares a plain prompt with the product on real regressions. Other flags go to `adversarial review`.')
  .requiredOption('--clones <folder>', 'holds a clone of each repository, as OWNER/NAME')
  .requiredOption('--agent <command>', 'the reviewer of both arms, such as claude')
  .requiredOption('--results <folder>', 'where the reviews and their labels are kept')
  .addOption(new Option('--half <half>', 'only these cases').choices(HALVES))
  .option('--variant <name>', 'run only the product, into a column of this name')
  .option('--cases <file>', 'other cases', OWN_CASES)
  .allowUnknownOption()
  .allowExcessArguments()
  .parse();
const options = program.opts<{
  clones: string;
  agent: string;
  results: string;
  half?: Case['half'];
  variant?: string;
  cases: string;
}>();
const { agent, results } = options;
const clones = resolve(options.clones);

/** Whether the review came to a verdict. */
async function review(each: Case, column: string, arm: typeof plain): Promise<boolean> {
  const root = await realpath(await mkdtemp(join(tmpdir(), 'review-')));
  try {
    const [folder, scratch] = [join(root, 'project'), join(root, 'scratch')];
    await Promise.all([mkdir(folder), mkdir(scratch)]);
    await checkOut(each, clones, folder);
    const result = await arm({ folder, scratch, agent, flags: program.args });
    const said = 'failure' in result ? `no verdict. ${result.failure}` : counted(result.findings.length, 'finding');
    console.error(`${column}, ${nameOf(each)}: ${said}`);
    if ('failure' in result) return false;
    saveReview(results, column, each, result);
    return true;
  } finally {
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function reviewWhatIsMissing(cases: readonly Case[]): Promise<boolean> {
  const arms = Object.entries(options.variant === undefined ? ARMS : { [options.variant]: product });
  const missing = cases.flatMap((each) =>
    arms.filter(([column]) => !savedReview(results, column, each)).map(([column, arm]) => ({ each, column, arm })),
  );
  console.error(`${counted(missing.length, 'review')} to run. Each spends your agent's quota.`);
  const limit = pLimit(REVIEWS_AT_ONCE);
  const verdicts = limit.map(missing, ({ each, column, arm }) => review(each, column, arm));
  return (await verdicts.finally(() => limit.clearQueue())).every(Boolean);
}

function report(cases: readonly Case[]): void {
  const columns = columnsIn(results);
  const sheet = join(results, 'labels.yaml');
  const { labels, unlabelled } = updateSheet(sheet, cases, (each) =>
    columns.flatMap((column) => savedReview(results, column, each)?.findings ?? []),
  );
  if (unlabelled > 0) return console.log(`${sheet} has ${counted(unlabelled, 'finding')} to label.`);
  for (const half of options.half ? [options.half] : HALVES) {
    const own = cases.filter((each) => each.half === half);
    const scoreOf = (column: string) => score(own, (each) => savedReview(results, column, each), labels);
    console.log(`${table(`The ${half} half`, new Map(columns.map((column) => [column, scoreOf(column)])))}\n`);
  }
}

try {
  const all = loadCases(options.cases);
  const chosen = all.filter(({ half }) => half === (options.half ?? half));
  requireClones(chosen, clones);
  await mkdir(results, { recursive: true });
  if (!(await reviewWhatIsMissing(chosen))) process.exitCode = 1;
  report(all);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
