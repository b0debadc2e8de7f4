// What `doctor` and "Choose agents" show of each known agent. No model is called.
import { findSandbox, type SystemSandbox } from '../process/sandbox/system.js';
import { sandboxNote } from '../store/paths.js';
import type { CliDefinition, SignedIn } from './headless/definition.js';
import { KNOWN_AGENTS } from './known-agents.js';
import { installedAs, located } from './locate.js';
import { installCommandOf, obstacleTo, versionOf } from './obstacles.js';

interface SandboxState {
  works: boolean;
  detail: string;
}

const CONFINED = { works: true, detail: 'It can write only in its worktree, temporary folders and package caches.' };

export interface AgentDiagnosis {
  name: string;
  title: string;
  /** What to seat. */
  command: string;
  installed: boolean;
  version?: string;
  signedIn: SignedIn;
  sandbox: SandboxState;
  /** Why it cannot work, and how to mend that. */
  obstacle?: string;
  /** How its vendor says that headless use is billed. */
  billing: string;
  /** The command that installs it. */
  install: string;
}

async function sandboxOf(agent: CliDefinition, launcher: string[], system: SystemSandbox): Promise<SandboxState> {
  if (system.works) return CONFINED;
  if (agent.checkSandbox && !(await agent.checkSandbox(launcher, []))) return CONFINED;
  return { works: false, detail: `It edits without a shell unless you allow one: ${system.reason}. ${system.remedy}` };
}

async function diagnose(agent: CliDefinition, system: SystemSandbox): Promise<AgentDiagnosis> {
  const { name, title, setUp } = agent;
  const command = installedAs(agent) ?? name;
  const facts = { name, title, command, billing: setUp.billing, install: installCommandOf(agent) };
  const launcher = located([command]);
  if (!launcher) {
    return { ...facts, installed: false, signedIn: 'unknown', sandbox: { works: false, detail: 'Not installed.' } };
  }
  const [version, signedIn = 'unknown', sandbox, obstacle] = await Promise.all([
    versionOf(launcher),
    setUp.signedIn?.(launcher, []),
    sandboxOf(agent, launcher, system),
    obstacleTo(launcher),
  ]);
  return { ...facts, installed: true, version, signedIn, sandbox, obstacle };
}

export async function diagnoseAgents(): Promise<AgentDiagnosis[]> {
  const system = await findSandbox(sandboxNote());
  return Promise.all(KNOWN_AGENTS.map((agent) => diagnose(agent, system)));
}
