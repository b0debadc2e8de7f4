// The code of each command that package.json declares, by the last part of its id.
import * as forgeCommands from '../forge/commands.js';
import { chooseAgents } from '../agents/choose-agents.js';
import { addToQueue, showQueue } from '../queue/commands.js';
import { showGates } from '../start/gate.js';
import { takeTour } from '../start/tour.js';
import * as startCommands from '../start/workflows.js';
import { addComment, dismissThread } from './comments.js';
import { showDismissals } from './dismissals.js';
import type { Handler } from './register.js';
import * as runCommands from './run-commands.js';

export const HANDLERS: Record<string, Handler> = {
  ...startCommands,
  ...runCommands,
  ...forgeCommands,
  addToQueue,
  showQueue,
  addComment,
  dismissThread,
  showDismissals,
  takeTour,
  chooseAgents: (services) => chooseAgents(services),
  setTestCommand: (services) => showGates(services),
  refreshProviders: ({ agentsView }) => agentsView.refresh(),
  filter: ({ runsView }) => runsView.chooseFilter(),
  clearFilter: ({ runsView }) => runsView.setFilter([]),
  showOlder: ({ runsView }) => runsView.showOlder(),
};
