// What a command is for and what to call it, with the help of its step's title.
import { programName } from '../../shell.js';
import { type Examined, purposeOfName } from '../examine.js';
import type { Purpose } from '../tools.js';
import { SERVICE_NAME } from './job.js';
import type { Unfolded } from './unfold.js';

/** Names of steps that only look, so that nothing after them needs what they leave. */
const ONLY_LOOKS = /verif|check|validat|audit|assert|ensure|size|docs?\b/i;
const SHOWS_OR_INSTALLS = /^(install|list|print|show|display|dump|debug)\b/i;
const PREPARES = /^(set ?up|configure|prepare|switch|copy|move|sanitize)\b/i;
const READS_COVERAGE = /^(coverage report|(nyc|c8) check-coverage|diff-cover|\S*\/coverage(\.sh)?$)/;
const STARTS_A_SERVICE = /docker.* (up|start|-d\w*|--detach)\b|\b(systemctl|service) .*start/;
const IN_THE_BACKGROUND = /&'$/;
const WRITES_A_FILE = /(?<![\d&])> *(?!\/dev\/|&)[\w."~$/]/;

export interface Meaning {
  name: string;
  /** What its tools or its script's name say. Only this lets it past a limit. */
  purpose: Purpose | undefined;
  /** The same, or else what the title suggests. */
  likelyPurpose: Purpose | undefined;
  readsCoverage: boolean;
  startsService: boolean;
  /** Later commands of the job may need what it leaves. */
  makesFiles: boolean;
}

const namesService = (title: string): boolean =>
  /^(run|start|set ?up|launch)\b/i.test(title) && SERVICE_NAME.test(title) && !/test/i.test(title);

function purposeOf(text: string, { purpose, task }: Examined, title: string): Purpose | undefined {
  if (IN_THE_BACKGROUND.test(text)) return 'service';
  if (purpose === 'idle') return WRITES_A_FILE.test(text) ? 'prepare' : 'idle';
  if (purpose !== undefined) return purpose;
  if (namesService(title)) return 'service';
  const mayCheckToo = ONLY_LOOKS.test(task ?? '') || /\band\b|&/.test(title);
  if (mayCheckToo) return undefined;
  if (SHOWS_OR_INSTALLS.test(title) && task === undefined) return 'install';
  return PREPARES.test(title) ? 'prepare' : undefined;
}

function nameOf(command: Unfolded, { task, commands, purpose }: Examined, title: string): string {
  if (task !== undefined) return task;
  const tool = purpose && commands.find((it) => it.tool?.purpose === purpose)?.tool?.name;
  if (tool && purpose === 'check') return tool;
  if (command.task !== undefined) return command.task;
  if (tool && (purpose === 'test' || purpose === 'build')) return purpose;
  const titleWords = title.replace(/^run(ning)? +(the )?/i, '').split(' ');
  if (title !== '') return titleWords.slice(0, 4).join(' ');
  const [program = 'check', verb = ''] = commands.at(-1)?.words ?? [];
  return `${programName(program)} ${/^[a-z-]+$/.test(verb) ? verb : ''}`;
}

export function meaningOf(command: Unfolded, examined: Examined, title = ''): Meaning {
  const { text } = command;
  const purpose = purposeOf(text, examined, title);
  const readsCoverage = READS_COVERAGE.test(text);
  const name = readsCoverage ? 'coverage' : nameOf(command, examined, title);
  const likelyPurpose = readsCoverage ? 'check' : (purpose ?? purposeOfName(command.task ?? title));
  return {
    name,
    purpose,
    likelyPurpose,
    readsCoverage,
    startsService: STARTS_A_SERVICE.test(text) || IN_THE_BACKGROUND.test(text) || namesService(title),
    makesFiles: likelyPurpose === 'build' || (likelyPurpose === undefined && !ONLY_LOOKS.test(`${name} ${title}`)),
  };
}
