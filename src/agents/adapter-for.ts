import { UsageError } from '../model/errors.js';
import type { Adapter } from './adapter.js';
import { acpAdapter } from './adapters/acp.js';
import { editorModel } from './adapters/editor-model.js';
import { plain } from './adapters/plain.js';
import { EDITOR_MODEL } from './editor-mailbox.js';
import { allowsShell, argsOf } from './headless/access.js';
import { cliAdapter } from './headless/cli-adapter.js';
import { recognise } from './known-agents.js';

/** The adapter that serves a command. */
export function adapterFor(words: readonly string[]): Adapter {
  if (words[0] === EDITOR_MODEL) return editorModel;
  const prefixed = words[0] === 'acp';
  const command = words.slice(prefixed ? 1 : 0);
  if (command.length === 0) throw new UsageError('Name the program after "acp", as in: acp my-agent --stdio');
  const cli = recognise(command);
  const args = argsOf(command);
  if (prefixed || args[0] === 'acp' || args.some((word) => /^--(experimental-)?acp$/.test(word)))
    return acpAdapter(cli);
  if (!cli) return plain;

  const native = cliAdapter(cli);
  const subcommand = cli.editsOnlyOver;
  if (!subcommand || cli.settlesShell(args)) return native;
  return {
    ...native,
    call: (call) =>
      call.rights === 'edit' && !allowsShell(call)
        ? acpAdapter(cli).call({ ...call, words: [...call.words, subcommand] })
        : native.call(call),
  };
}
