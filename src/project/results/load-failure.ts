import { anyOf, literal } from '../text.js';

/** What runners say when they could not get as far as running a test. */
const NOTHING_RAN = anyOf(
  [
    /● Test suite failed to run|^No tests found/, // Jest
    /⎯ Failed Suites \d|^(Error: )?No test files found/, // Vitest
    /^ ?Exception during run:/, // Mocha
    /^Could not find '|ERR_UNKNOWN_FILE_EXTENSION|is not defined in ES module scope/, // Node
    // A SyntaxError from Node's loader, unlike one from JSON.parse in the code under test.
    /SyntaxError: .*\n[# ]*at .*\(node:(internal\/(modules|vm)|vm)|Transform failed with \d+ error/,
    /^_+ ERROR collecting |^=* ?no tests ran in |^E +fixture '.*' not found|^ERROR: (file or directory )?not found/, // pytest
    /^ImportError: Failed to import test module/, // unittest
    /^FAIL\s.*\[(build|setup) failed\]/, // Go
    /^error: (could not compile|no test target named)/, // Cargo
    /COMPILATION ERROR|Compilation (failed|error)[;.]|: error CS\d+|^(PHP )?Parse error:|^An error occurred while loading /,
  ],
  'm',
);

/** Errors that are the proof's fault when they arise in the proof, and the code's fault elsewhere. */
const inFile = (file: string): RegExp =>
  new RegExp(
    [
      `(imported from |Require stack:\\n[# ]*- ).*${file}`,
      `ReferenceError: .*\\n((?![# ]*(at|❯) ).*\\n){0,12}[# ]*(at|❯) .*${file}`,
      `name: 'ReferenceError'\\n *stack: \\|-\\n.*${file}`,
      `${file}:\\d+: (NameError|ImportError|ModuleNotFoundError)$`,
      `${file}", line \\d+.*\\n( .*\\n){0,3}(Syntax|Indentation|Name|Import|ModuleNotFound)Error`,
      `${file}(\\(\\d+,\\d+\\):|:\\d+:\\d+ -) error TS`,
      `${file}:\\d+(:\\d+)?: (fatal )?error:`,
      `${file}: ?(line )?\\d+: ([Ss]yntax error|unexpected EOF|.*: (command )?not found)`,
      `${file}:\\d+:in .*\\(LoadError\\)`,
    ].join('|'),
    'm',
  );

export function showsLoadFailure(output: string, fileName: string): boolean {
  // No message is this long, and cutting keeps the search linear.
  const text = output.replace(/^(.{600}).+/gm, '$1');
  return NOTHING_RAN.test(text) || inFile(`(${literal(fileName)}|${literal(encodeURI(fileName))})`).test(text);
}
