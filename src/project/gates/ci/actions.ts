// Other people's GitHub Actions.

type Inputs = Record<string, string | undefined>;

/** Actions that run one well-known tool, and the line that does the same. */
const LINES: [action: RegExp, line: (inputs: Inputs) => string][] = [
  [
    /^(pre-commit\/action|j178\/prek-action)$/,
    (it) => `pre-commit run ${it.extra_args ?? it['extra-args'] ?? '--all-files'}`,
  ],
  [/^(astral-sh|chartboost)\/ruff-action$/, (it) => `ruff ${it.args ?? 'check'} ${it.src ?? '.'}`],
  [/^psf\/black$/, (it) => `black ${it.options ?? '--check --diff'} ${it.src ?? '.'}`],
  [/^isort\/isort-action$/, (it) => `isort ${it.configuration ?? '--check-only --diff'} ${it['sort-paths'] ?? '.'}`],
  [/^jakebailey\/pyright-action$/, (it) => `pyright ${it['extra-args'] ?? ''}`],
  [/^codespell-project\/actions-codespell$/, (it) => `codespell ${it.path ?? ''}`],
  [/^crate-ci\/typos$/, (it) => `typos ${it.files ?? ''}`],
  [/^golangci\/golangci-lint-action$/, (it) => `golangci-lint run ${it.args ?? ''}`],
  [/^dominikh\/staticcheck-action$/, () => 'staticcheck ./...'],
  [/^actions-rs(-plus)?\/cargo$/, (it) => `cargo ${it.command ?? ''} ${it.args ?? ''}`],
  [/^actions-rs(-plus)?\/clippy-check$/, (it) => `cargo clippy ${it.args ?? ''}`],
  [/^actions-rust-lang\/rustfmt$/, () => 'cargo fmt --all --check'],
  [/^gradle\/gradle-build-action$/, (it) => (it.arguments ? `./gradlew ${it.arguments}` : '')],
  [/^(coactions\/setup-xvfb|gabrielbb\/xvfb-action)$/, (it) => it.run ?? ''],
  [/^nick-(fields|invision)\/retry$/, (it) => it.command ?? ''],
];

export const lineOfAction = (action: string, inputs: Inputs): string | undefined =>
  LINES.find(([pattern]) => pattern.test(action))?.[1](inputs).trim();

/** Actions that fetch, keep or report something, and check nothing. */
export const isHelper = (action: string): boolean =>
  /checkout|setup|cache|install|toolchain|artifact|codecov|coveralls|coverage|harden-runner|filter|changed-files|alls-green|label|comment|report|annotat|pre-commit-ci|dev-cmd|codeql-action\/(init|autobuild|upload)/.test(
    action,
  );

/** It installs more than a language's own toolchain. */
export const installsTools = (action: string): boolean =>
  /setup|install/.test(action) && !/^(actions\/setup-|pnpm\/|ruby\/)/.test(action);
