// What `doctor` and "Choose agents" show of each known agent. No model is called.
import type { CliDefinition, SandboxState, SignedIn } from './headless/definition.js';
import { KNOWN_AGENTS } from './known-agents.js';
import { installedAs, located } from './locate.js';
import { installCommandOf, obstacleTo, versionOf } from './obstacles.js';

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

const NO_SANDBOX = {
  works: false,
  detail: 'No sandbox is used. It reviews with reading tools only, and edits without a shell unless you allow one.',
};

async function diagnose(agent: CliDefinition): Promise<AgentDiagnosis> {
  const { name, title, setUp } = agent;
  const command = installedAs(agent) ?? name;
  const facts = { name, title, command, billing: setUp.billing, install: installCommandOf(agent) };
  const launcher = located([command]);
  if (!launcher) {
    return { ...facts, installed: false, signedIn: 'unknown', sandbox: { works: false, detail: 'Not installed.' } };
  }
  const [version, signedIn = 'unknown', sandbox = NO_SANDBOX, obstacle] = await Promise.all([
    versionOf(launcher),
    setUp.signedIn?.(launcher, []),
    setUp.sandbox?.(launcher),
    obstacleTo(launcher),
  ]);
  return { ...facts, installed: true, version, signedIn, sandbox, obstacle };
}

export const diagnoseAgents = (): Promise<AgentDiagnosis[]> => Promise.all(KNOWN_AGENTS.map(diagnose));
