// The commands and their help. Each loads its code only when it is used.
import { Command } from 'commander';
import { VERSION } from '../store/version.js';
import { addFlags, collect, flagsOf } from './flags.js';
import type { Invocation } from './invocation.js';

const RUN = ['[run]', 'FEATURE/N, or FEATURE for its newest (default: the newest run)'] as const;

const starts = () => import('./start.js');
const acts = () => import('./act.js');
const looks = () => import('./look.js');
const machine = () => import('./machine.js');

export function createProgram(): Command {
  const program = new Command('adversarial')
    .description('One agent builds a change, another reviews it, and only what was checked lands.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('(add --help for the options)')
    .addHelpText(
      'after',
      '\nExit codes: 0 approved or done, 1 could not finish, 2 wrong usage, 3 rejected, 4 approved by the arbiter, 5 paused.',
    );

  const command = (
    name: string,
    description: string,
    load: () => Promise<(invocation: Invocation) => number | Promise<number>>,
  ) =>
    program
      .command(name)
      .description(description)
      .option('--workdir <folder>', 'Any folder of the repository (default: .)')
      .action(async function (this: Command) {
        process.exitCode = await (await load())({ name, args: this.args, options: this.opts(), flags: flagsOf(this) });
      });
  const working = (it: Command) =>
    it
      .option('--json', 'Print final.json alone on stdout')
      .option('--ci', 'Print plainly and never prompt')
      .option('--detach', 'Let the run go on in the background');
  const workflow = (name: string, description: string, own: (it: Command) => Command) => {
    const it = own(command(name, description, async () => (await starts()).start));
    addFlags(working(it).option('--resume', "Continue the feature's newest unfinished run"), name);
  };

  workflow('run', 'Build a change, have it reviewed and fixed, and land it', (it) =>
    it
      .argument('[text]', 'What to build, in a sentence')
      .option('--spec <file>', 'What to build (- for stdin); with --plan, the spec that the plan must cover')
      .option('--issue <number|address>', 'Take the task from an issue; with --queue it may repeat', collect)
      .option('--plan <file|folder>', 'Carry out a plan, also one that another tool wrote')
      .option('--step <id>', 'With --plan: only this step and its dependencies; may repeat', collect)
      .option('--brief <file|text>', 'Go from a brief to a spec, a plan and its steps')
      .option('--queue', "Add it to the repository's queue, and return"),
  );
  workflow('review', 'Review uncommitted work, a branch, a range, a file or a pull request', (it) =>
    it
      .argument('[file]', 'Review this file, or this plan')
      .option('--plan <file>', 'Check the code against this plan')
      .option('--pr <number|address>', 'Review this pull request, without checking it out'),
  );
  workflow('spec', 'Write a spec from a brief, and have it reviewed', (it) =>
    it.option('--brief <file|text>', 'What is wanted'),
  );
  workflow('plan', 'Write a plan from a spec, and have it reviewed', (it) =>
    it
      .option('--spec <file>', 'The spec (default: spec.md)')
      .option('--findings <file>', 'Findings to plan fixes for, such as a final.json'),
  );
  workflow('deliver', 'Split a brief into deliverables, then build and try each', (it) =>
    it
      .argument('[brief]', 'A file or a sentence (default: work from .adveloop/deliverables.md)')
      .option('--step <n>', 'Only this deliverable; may repeat', collect),
  );

  addFlags(
    working(
      command(
        'follow',
        "Deal with a pull request's comments and failed checks, whoever opened it",
        async () => (await import('./follow.js')).follow,
      ),
    ).argument('<pull-request>', 'Its number or its address'),
    'follow',
  );

  command('list', 'List the runs of this repository', async () => (await import('./list.js')).list).option(
    '--json',
    'Print JSON',
  );
  command('queue', 'Show the queue, or arrange it', async () => (await import('./queue.js')).queue)
    .argument('[words...]', 'pause, resume, move RUN PLACE, remove RUN, budget DOLLARS or budget none')
    .option('--json', 'Print JSON');
  command(
    'wait',
    'Wait until no run is working or queued, then sum them up',
    async () => (await import('./wait.js')).wait,
  ).option('--json', 'Print JSON');
  command('show', "Show a run's verdict, findings and next step", async () => (await looks()).show)
    .argument(...RUN)
    .option('--json', 'Print final.json')
    .option('--diff', 'Print its diff instead')
    .option('--follow', 'Watch it until it ends')
    .option('--show-costs', 'Print tokens and cost for each call and phase');
  command('stop', 'Stop a run and its agents', async () => (await acts()).stop).argument(...RUN);
  addFlags(
    working(command('resume', 'Go on with a run; give a rejected one more rounds', async () => (await acts()).resume))
      .argument(...RUN)
      .option('--note <text>', 'Request changes: send this through another round')
      .option('--finding <id>', 'Have this finding fixed (in a review, only these); may repeat', collect)
      .option('--update', "Bring in your branch's newer commits, and have conflicts resolved"),
  );
  working(command('answer', "Answer a run's question, and go on", async () => (await acts()).answer))
    .argument('[words...]', 'Optionally the run, then the choice, then any text that it takes')
    .option('--question <id>', 'Which question, if several are open (default: the first)')
    .option('--finding <id>', 'Apply the choice to just this finding; may repeat', collect)
    .option('--yes', 'Take the recommended answer');
  working(command('accept', 'Land a run that is waiting', async () => (await acts()).accept))
    .argument(...RUN)
    .option('--only <path>', 'Land just this file or folder, or PATH:N for its Nth hunk; may repeat', collect)
    .option('--steps [ids...]', "Land a plan's approved steps, or just these, with their dependencies")
    .option('--message <text>', "The commit's message")
    .option('--pr', 'Open a pull request, and leave your branch as it is')
    .option('--no-pr', 'Land on your branch, although the run was to open a pull request')
    .option('--forge <kind>', 'github, gitlab or gitea')
    .option('--override', 'Land it without an approval; this is recorded as your override');
  command('reject', 'Turn a run down; its branch stays', async () => (await acts()).reject)
    .argument(...RUN)
    .option('--reason <text>', 'Why');
  command('undo', "Take a run's landing back", async () => (await acts()).undo).argument(...RUN);
  command('comment', 'Raise a finding of your own; resume sends it to the fixer', async () => (await acts()).comment)
    .argument('<text>', 'What is wrong')
    .argument(...RUN)
    .option('--at <path[:line]>', 'Where');
  command('dismiss', 'Dismiss a finding, in this run and in later reviews', async () => (await acts()).dismiss)
    .argument('<finding>', 'Its id')
    .argument(...RUN)
    .requiredOption('--reason <text>', 'Why; later reviewers are told');
  command('dismissals', 'List the remembered dismissals', async () => (await looks()).dismissals)
    .option('--withdraw <id>', 'Forget this one')
    .option('--json', 'Print JSON');

  const providers = command(
    'providers',
    "Show each provider's quota; also serves as a quota_cmd",
    async () => (await machine()).providers,
  )
    .option('--provider-config <file>', 'The file that lists the providers')
    .option('--json', 'Print in the format of a quota_cmd');
  for (const vendor of ['codex', 'claude', 'gemini', 'glm', 'deepseek'])
    providers.option(`--${vendor}`, `Ask about ${vendor}, at no cost in tokens`);
  command(
    'doctor',
    'Check git, agents, sandboxes and configuration; choose agents',
    async () => (await import('./doctor.js')).doctor,
  )
    .option('--dev-cmd <command>', 'Save this as your dev seat')
    .option('--review-cmd <command>', 'Save this as your review seat; repeat it for a panel', collect)
    .option('--arbiter-cmd <command>', 'Save this as your arbiter seat')
    .option('--validator-cmd <command>', 'Save this as your validator seat')
    .option('--gates', 'Run the gates on the current commit, with no agent')
    .option('--gate <name=line>', 'With --gates: add, replace or remove a gate; may repeat', collect)
    .option('--yes', "With --gates: allow what the repository's configuration asks for")
    .option('--save', 'Save the agents that are shown; with --gates, the gates')
    .option('--json', 'Print JSON');
  command(
    'clean',
    'Free disk space: idle worktrees, and the logs of landed runs',
    async () => (await machine()).clean,
  ).option('--unlanded', 'Also remove runs that did not land, with their branches');
  command('mcp', 'Serve reviews and loops to other agents over MCP, on stdio', async () => (await machine()).mcp);
  return program;
}
