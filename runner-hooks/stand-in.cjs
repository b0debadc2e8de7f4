// @ts-check
// Stands before `go` and `cargo` on the PATH. It hands every command but `test` to the real program.
const { spawnSync } = require('child_process');
const { unhook } = require('./request.cjs');

const [, , program = '', ...words] = process.argv;
const isHooked = Boolean(process.env.ADVERSARIAL_TESTS);
delete process.env.ELECTRON_RUN_AS_NODE;
unhook(process.env);

const runsTests = words[0] === 'test' && !words.some((word) => /^--?(c|h|help|list|no-run)(=|$)/.test(word));
if (isHooked && runsTests) require(program === 'go' ? './go.cjs' : './cargo.cjs').runTests(words.slice(1));
else process.exitCode = spawnSync(program, words, { stdio: 'inherit' }).status ?? 1;
