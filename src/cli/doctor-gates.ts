// `doctor --gates`: runs the gates on the current commit, and offers to save them.
import { checkFlags } from '../client/prepare/settings.js';
import { saveGates, uncommittedConfiguration } from '../client/repository-configuration.js';
import { currentSettings } from '../client/seating.js';
import { existingFolder } from '../client/start.js';
import { describeTrial, type GateTrial, tryGates } from '../client/try-gates.js';
import { splitGate } from '../model/flags.js';
import { describeSkipped } from '../model/skipped-checks.js';
import { maskSecrets } from '../project/secrets.js';
import { untilSignalled } from '../worker/signals.js';
import { optionsOf, type Invocation } from './invocation.js';
import { canPrompt, confirm } from './prompt.js';
import { indented, paint, print, printJson, withoutControls } from './style.js';

const OUTPUT_LINES = 15;

function printTrial(trial: GateTrial, out: NodeJS.WriteStream): void {
  const { name, command, result, seconds, output, foundIn } = trial;
  const verdict = paint(out, result === 'passed' ? 'green' : 'red', describeTrial(trial));
  const details = [
    `$ ${command}${foundIn ? `   # from ${foundIn}` : ''}`,
    ...(result === 'passed' ? [] : output.split('\n').slice(-OUTPUT_LINES)),
  ];
  print(
    `${withoutControls(name)}: ${verdict} (${seconds.toFixed(1)} s)\n${indented(maskSecrets(details.join('\n')))}`,
    out,
  );
}

export async function doctorGates(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  const workdir = existingFolder(options.workdir);
  const out = options.json ? process.stderr : process.stdout;
  const isAtTerminal = canPrompt(options) && !options.json;
  const [settings, ignored] = await Promise.all([
    currentSettings(workdir, checkFlags(invocation.flags)),
    uncommittedConfiguration(workdir),
  ]);
  const { skippedChecks = [], formatCmd } = settings;
  if (ignored) print(ignored, out);

  const trials = await tryGates(workdir, settings, {
    signal: untilSignalled(),
    confirm: async (commands) =>
      settings.yes === true ||
      (isAtTerminal &&
        confirm(`This repository's configuration wants these:\n${indented(commands.join('\n'))}\nAllow them?`)),
    onTrial: (trial) => printTrial(trial, out),
  });
  for (const check of skippedChecks) print(withoutControls(`Not run: ${describeSkipped(check)}`), out);
  if (formatCmd) print(withoutControls(`Formatter: ${formatCmd}`), out);
  if (trials.length === 0) print('No gate was found. To try one: adversarial doctor --gates --gate test="LINE"', out);

  const isNew = trials.some(({ source }) => source !== 'configuration');
  const saves =
    trials.length > 0 &&
    (options.save ?? (isNew && isAtTerminal && (await confirm("Save these gates in the repository's configuration?"))));
  const removals = (invocation.flags.gate ?? []).filter((text) => splitGate(text).line === '');
  const chosen = [...trials.map(({ name, command }) => `${name}=${command}`), ...removals];
  const saved = saves ? await saveGates(workdir, chosen) : undefined;
  if (saved) print(`The gates are saved in ${saved}. Commit that file to use them.`, out);
  else if (isNew && !isAtTerminal)
    print("To save them in the repository's configuration: adversarial doctor --gates --save", out);
  if (options.json)
    printJson({
      gates: trials.map((it) => ({ ...it, output: maskSecrets(it.output) })),
      skipped_checks: skippedChecks,
      formatter: formatCmd,
      saved,
    });
  return trials.length > 0 && trials.every(({ result }) => result === 'passed') ? 0 : 1;
}
