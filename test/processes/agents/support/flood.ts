// Calls the command in its arguments, then prints the end of the reply and this process's peak memory.
import { adapterFor } from '../../../../src/agents/adapter-for.js';

const words = process.argv.slice(2);
const ignore = () => undefined;
const cwd = process.cwd();
const place = { cwd, scratch: cwd, mailbox: cwd, env: {}, signal: new AbortController().signal };
const adapter = adapterFor(words);
const { reply } = await adapter.call({
  ...place,
  words,
  prompt: '',
  rights: 'read',
  onOutput: ignore,
  onActivity: ignore,
});
console.log(`${Math.round(process.resourceUsage().maxRSS / 1000)} ${reply.slice(-7)}`);
