// The programs that the tests need from the system. All else comes from npm and conda-forge, into a cache folder.
import { spawnSync } from 'node:child_process';
import which from 'which';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** What Linux may lack: the names that it goes by on PATH, and its package for each package manager. */
const PROGRAMS = {
  browser: { names: BROWSERS, 'apt-get': 'chromium', dnf: 'chromium', pacman: 'chromium' },
  bubblewrap: { names: ['bwrap'], 'apt-get': 'bubblewrap', dnf: 'bubblewrap', pacman: 'bubblewrap' },
  make: { names: ['make'], 'apt-get': 'make', dnf: 'make', pacman: 'make' },
  ps: { names: ['ps'], 'apt-get': 'procps', dnf: 'procps-ng', pacman: 'procps-ng' },
  ssh: { names: ['ssh-keygen'], 'apt-get': 'openssh-client', dnf: 'openssh-clients', pacman: 'openssh' },
};

const INSTALL_LINES = {
  'apt-get': 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq',
  dnf: 'dnf install -y',
  pacman: 'pacman -S --needed --noconfirm',
};

const CONDA_INSTALLERS = ['micromamba', 'mamba', 'conda'];
const GET_MICROMAMBA = {
  darwin: 'brew install micromamba',
  win32: 'winget install Mamba.Micromamba',
  linux: 'bash <(curl -L micro.mamba.pm/install.sh)',
};

const isOnPath = (name) => which.sync(name, { nothrow: true }) !== null;
const succeeds = ([program, ...args], stdio) => spawnSync(program, args, { stdio }).status === 0;

/** Installs those of `needs` that are missing. Where it cannot, it ends the process and says what to run. */
export function providePrograms(needs) {
  const commands = [];
  const missing = process.platform === 'linux' ? [...new Set(needs)].filter(isMissing) : [];
  if (missing.length > 0) {
    const manager = Object.keys(INSTALL_LINES).find(isOnPath);
    if (!manager) stop(`The tests need ${missing.map((need) => PROGRAMS[need].names[0]).join(', ')} on PATH.`);
    const line = [INSTALL_LINES[manager], ...missing.map((need) => PROGRAMS[need][manager])].join(' ');
    if (!runAsRoot(line)) commands.push(`sudo sh -c '${line}'`);
  }
  if (needs.length > 0 && !CONDA_INSTALLERS.some(isOnPath))
    commands.push(GET_MICROMAMBA[process.platform] ?? GET_MICROMAMBA.linux);
  if (commands.length > 0)
    stop(
      `The tests need programs that they could not install. Run this, then try again:\n\n  ${commands.join(' && ')}\n`,
    );
}

const isMissing = (need) => !PROGRAMS[need].names.some(isOnPath);

/** It never waits for a password. */
function runAsRoot(line) {
  const sudo = process.getuid() === 0 ? [] : ['sudo', '--non-interactive'];
  if (!succeeds([...sudo, 'true'], 'ignore')) return false;
  console.error(`Installing what the tests need: ${line}`);
  return succeeds([...sudo, 'sh', '-c', line], ['ignore', 'ignore', 'inherit']);
}

function stop(message) {
  console.error(message);
  process.exit(1);
}
