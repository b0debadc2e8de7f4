// What well-known commands are for.
import { programName } from '../shell.js';
import { anyOf } from '../text.js';

/**
 * `idle` checks nothing. `install` is the work of set-up. `prepare` makes files for the next command. `alter` edits
 * the project to try another set-up. `service` starts a container or a server, or needs root.
 */
export type Purpose = 'idle' | 'install' | 'prepare' | 'alter' | 'publish' | 'service' | 'test' | 'build' | 'check';

/** Each pattern matches from a command's start to the end of a word. The first purpose that fits is taken. */
const PATTERNS: [Purpose, RegExp[]][] = [
  [
    'idle',
    [
      /echo|printf|ls|tree|cat|pwd|env|printenv|which|whoami|id|uname|date|df|du|free|nproc|sleep|set|true|:|then|else|do|fi|done|esac|\}/,
      /dirname|basename|tr|cut|awk|sort|uniq|head|tail|wc|tee|sed(?!.* -i)|rm|mvnw? (.* )?(site|surefire-report\S*)|cmake --install(?!.*--prefix[ =][\w.])/,
      /\S+( \S+)? --version$|(node|npm|pnpm|yarn|php|ruby|mvn|go|javac?|python3?|rustc|cargo|dotnet) (version|-version|-[vV]+|--info)$/,
      /(go|npm|pnpm|yarn|pip3?|uv|uv pip) (env|list|ls|freeze|config|cache|store|clean)/,
      /git (config|fetch|log|show|status$|submodule)|coverage (xml|html|lcov|json|erase|combine)|(nyc|c8) report|go tool cover/,
      /codecov|codecovcli|(php-)?coveralls|goveralls|bash <.*/,
    ],
  ],
  [
    'alter',
    [
      /sed( -\S+)* -i\S*|patch|git (apply|checkout|switch|reset|merge)|json -I|npm pkg/,
      /.* (install|add|i) .*(\.(gem|whl|tgz|tar\.gz)|dist\/\S*)/,
    ],
  ],
  [
    'install',
    [
      /(sudo( -\S+)* )?(\S+=\S+ )?(apt|apt-get|apk|dnf|yum|brew|choco|conda|mamba|micromamba|pip3?|pipx|gem|add-apt-repository)(?! push| run| build)/,
      /(npm|bun)( --prefix \S+| -\S+)* ci/,
      /(npm|pnpm|yarn|bun)( (--prefix|--dir|--cwd|-C) \S+| -\S+)* (i|install|add|remove|rm|uninstall|update|up|upgrade|set|workspaces focus)|yarn( -\S+)*$|corepack|nvm|rustup/,
      /uv (sync|venv|pip|python|tool install|add)|(poetry|pdm|pipenv) (install|sync|config|env|self)|venv|virtualenv|(source|\.) \S*activate/,
      /(curl|wget)(?!.*(-X|--data|--upload| -[TFd] )).* ["']?https:\S+/,
      /go (get|install|mod download)|cargo (install|binstall|fetch|update|generate-lockfile)|dotnet (tool install|workload)/,
      /(bundle|composer)( -\S+)* (install|update|config|require|remove|global)|bundle$|pre-commit install\S*|(playwright|cypress) install\S*/,
    ],
  ],
  [
    'publish',
    [
      /(npm|pnpm|yarn( npm)?|bun|cargo|uv|poetry|flit|hatch|pdm|lerna|changeset|vsce|ovsx|jsr|pkg-pr-new) publish(?!.* --dry-run)/,
      /(git|gem|docker|helm|nuget|dotnet nuget) push|docker .*--push|twine upload|mkdocs gh-deploy|git commit|rake release/,
      /semantic-release|release-it|goreleaser(?! check)|gh-pages|chromatic|sonar-scanner|gh|glab|scp|rsync .*\S:\S*|ssh|ssh-add|curl .*(-X ?P\w+|--upload-file|-[TFd]|--data\S*)/,
      /aws|az|gcloud|gsutil|kubectl|heroku|vercel|netlify|surge|fly|flyctl|ansible-playbook|(terraform|tofu) (apply|plan|destroy)|pulumi/,
      /(firebase|wrangler( pages)?|serverless|sls|cdk|sam|sst|mike) (deploy|publish|hosting\S*)|helm (install|upgrade)/,
      /(mvn|gradle)w? (.* )?(deploy|release:\S+|sonar\S*|publish\S*|\S+:publish\S*)/,
    ],
  ],
  [
    'service',
    [/sudo|docker|docker-compose|podman|systemctl|service|psql|mysql|createdb|redis-server|minikube|kind|cross/],
  ],
  [
    'prepare',
    [/mkdir|cp|mv|ln|touch|chmod|cmake(?! --(build|install|workflow))|configure|meson setup|dotnet (tool )?restore/],
  ],
  [
    'build',
    [
      /(mvn|gradle)w? .*(-D ?skipTests\S*|-D ?maven\.test\.skip\S*|-x test)|cargo test .*--no-run|tsc(?!.* --noEmit)/,
      /(cargo|go|dotnet|swift|vite|next|ng|uv|poetry|flit|hatch|gem) build|cmake --(build|install)|ninja|meson compile|build$|unbuild|tsup|rollup|webpack/,
      /mvnw? (-\S+ )*(clean )?(test-)?compile$|gradlew? (-\S+ )*(clean )?assemble$|go generate|prisma generate/,
    ],
  ],
  [
    'test',
    [
      /node (\S+ )*--test|jest|vitest(?! bench)|mocha|ava|tap|tape|uvu|jasmine|karma|borp|(bun|deno|playwright|ng|react-scripts) test|cypress run/,
      /pytest|py\.test|unittest|nose2|python[\d.]* manage\.py test|(go|cargo|dotnet|swift|meson|mix|rails) test|gotestsum|cargo (nextest|llvm-cov|tarpaulin)/,
      /mvnw? (.* )?(test|package|verify|install)|gradlew? (.* )?(\S*:)?(test|check|build)|ctest|rspec|rake$|rake (test|spec)|phpunit|pest/,
    ],
  ],
  [
    'check',
    [
      /eslint|oxlint|oxfmt|biome|xo|standard|stylelint|prettier|dprint|tsc|tsgo|vue-tsc|svelte-check|tsd|tstyche|knip|next lint|deno (lint|fmt|check)/,
      /ruff( format)?|black|isort|flake8|pylint|mypy|pyright|basedpyright|ty check|stubtest|pre-commit|prek|codespell|yamllint|shellcheck|actionlint|typos/,
      /go vet|golangci-lint|staticcheck|gofmt|gofumpt|goimports|cargo (clippy|fmt|check)|rubocop|standardrb|srb tc|dotnet format|clang-format/,
      /phpstan|psalm|phpcs|php-cs-fixer|pint/,
    ],
  ],
];

const MATCHERS = PATTERNS.map(([purpose, patterns]) => ({
  purpose,
  matcher: new RegExp(`^(?:${anyOf(patterns).source})(?= |$)`),
}));

export interface Tool {
  purpose: Purpose;
  /** The words that say which tool it is, such as `cargo clippy`. */
  name: string;
}

/** Tools whose next word says what they do. */
const WITH_VERB = /^(cargo|go|dotnet|deno|ruff(?= format))( \S+)/;

/** Undefined for a command that is not known. `words` start at the program. */
export function toolOf(words: readonly string[]): Tool | undefined {
  const [program = '', ...rest] = words;
  const line = [programName(program), ...rest]
    .join(' ')
    .replace(/^cargo \+\S+/, 'cargo')
    .slice(0, 1000);
  const purpose = MATCHERS.find(({ matcher }) => matcher.test(line))?.purpose;
  if (purpose)
    return { purpose, name: WITH_VERB.exec(line)?.[0] ?? programName(program).replace(/^(mvn|gradle)w$/, '$1') };
  // These run the program that follows, if no script has its name.
  const inner = /^(pnpm|yarn|bun|php|sh|bash)$/.test(programName(program)) ? rest.slice(Number(rest[0] === 'run')) : [];
  return inner.length > 0 ? toolOf(inner) : undefined;
}

export const isChecking = (tool: Tool | undefined): boolean =>
  tool?.purpose === 'test' || tool?.purpose === 'build' || tool?.purpose === 'check';
