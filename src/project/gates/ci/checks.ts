// From a job's steps to its checks.
import type { Check, Obstacle, Source } from '../check.js';
import { examine } from '../examine.js';
import { visiting } from '../lines.js';
import { type Job, type Limit, needingService, onlyInCi, type Step } from './job.js';
import { type Meaning, meaningOf } from './meaning.js';
import { missingToolOf, obstacleTo } from './obstacles.js';
import { commandsOfStep, lineOf } from './statements.js';
import { unfold, type Unfolded } from './unfold.js';

type Placed = Pick<Check, 'folder' | 'line'>;

/** Reads a job's commands in order, since each may need what an earlier one has made. */
class JobReader {
  readonly checks: Check[] = [];
  /** Commands such as `mkdir`. They go into the line of each check, up to one that the later ones wait for. */
  private preparations: Placed[] = [];
  private readonly limits: Limit[] = [];
  private lastMaker?: Check;
  private lastTest?: Check;

  constructor(
    private readonly source: Source,
    private readonly job: Job,
  ) {}

  async add(step: Step, command: Unfolded): Promise<void> {
    const examined = await examine(this.source, command.folder, command.text);
    const meaning = meaningOf(command, examined, step.title);
    const obstacle = obstacleTo(command, meaning, step, this.limits);
    if (meaning.startsService) this.limits.push(needingService(['that its job starts']));
    // However little such a step does, the verdict names it.
    const isOutward =
      (obstacle?.type === 'secret' || obstacle?.type === 'publishes') && step.script.trim() === command.text;

    switch (meaning.purpose) {
      case 'install':
        return;
      case 'alter':
        this.limits.push(onlyInCi('tries the project with other settings'));
        return;
      case 'idle':
      case 'prepare':
        if (isOutward) this.addCheck(step, command, meaning, obstacle);
        else if (meaning.purpose === 'prepare' && !obstacle)
          this.preparations.push({ folder: command.folder, line: lineOf(command) });
        return;
      default:
        this.addCheck(
          step,
          command,
          meaning,
          obstacle ?? (await missingToolOf(this.source, this.job, { ...examined, ...command }, meaning)),
        );
    }
  }

  private addCheck(step: Step, command: Unfolded, meaning: Meaning, own: Obstacle | undefined): void {
    const { name, likelyPurpose, readsCoverage, makesFiles } = meaning;
    const kind = likelyPurpose === 'test' || likelyPurpose === 'build' ? likelyPurpose : 'check';
    const needed = (readsCoverage ? this.lastTest : undefined) ?? this.lastMaker;
    const obstacle = own ?? needed?.obstacle;
    const check: Check = {
      name,
      kind,
      ...(obstacle ? { folder: command.folder, line: command.text } : this.prepared(command)),
      foundIn: this.job.foundIn,
      basis: 'ci',
      title: step.title,
      obstacle,
    };
    // A build that says nothing waits for those of other jobs, which often write the same files.
    if (needed || kind !== 'build') check.needs = needed ? [needed] : [];
    this.checks.push(check);
    if (kind === 'test') this.lastTest = check;
    if (obstacle || !makesFiles) return;
    this.lastMaker = check;
    this.preparations = [];
  }

  private prepared(command: Unfolded): Placed {
    const parts = [...this.preparations, { folder: command.folder, line: lineOf(command) }];
    if (parts.every(({ folder }) => folder === command.folder))
      return { folder: command.folder, line: parts.map(({ line }) => line).join(' && ') };
    return { folder: '.', line: parts.map(({ folder, line }) => visiting(folder, line)).join(' && ') };
  }
}

export async function checksOfJob(source: Source, job: Job): Promise<Check[]> {
  const reader = new JobReader(source, job);
  for (const step of job.steps) {
    for (const command of await commandsOfStep(source, step))
      for (const unfolded of await unfold(source, command)) await reader.add(step, unfolded);
  }
  return reader.checks;
}
