// A plain-command agent that plays turns from a file: node scripted-agent.mjs FOLDER NAME [ARGS…]
// See `Turn` in project.ts. It uses no shell, so it runs the same on every system.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [folder, name, ...args] = process.argv.slice(2);
const context = JSON.parse(fs.readFileSync(process.env.ADVERSARIAL_CONTEXT, 'utf8'));
const { role, step, round, findings } = context;
const chunks = await process.stdin.toArray();
const prompt = Buffer.concat(chunks).toString();

const script = JSON.parse(fs.readFileSync(path.join(folder, 'script.json'), 'utf8'));
const part = [`${role}:${step}`, `${role}:${name}`, `${role}@${round}`, role].find((key) => key in script);
const callsFile = path.join(folder, 'calls.jsonl');
const played =
  fs.readFileSync(callsFile, { encoding: 'utf8', flag: 'a+' }).split(`{"part":${JSON.stringify(part)},`).length - 1;
const call = { part, role, name, args, context, prompt, cwd: process.cwd(), pid: process.pid, at: Date.now() };
fs.appendFileSync(callsFile, `${JSON.stringify(call)}\n`);
if (!part) throw new Error(`Nothing is scripted for the ${role}.`);

const turns = [script[part]].flat();
const turn = turns[played] ?? turns.at(-1);
const fill = (text) =>
  text
    .replaceAll('{step}', step)
    .replaceAll('{ids}', findings.map(({ id }) => id).join('-'))
    .replaceAll('{pid}', process.pid);

for (const line of turn.activity ?? []) console.error(line);
for (const [files, put] of [
  [turn.write, fs.writeFileSync],
  [turn.append, fs.appendFileSync],
]) {
  for (const [file, content] of Object.entries(files ?? {})) {
    fs.mkdirSync(path.dirname(fill(file)), { recursive: true });
    put(fill(file), fill(content));
  }
}
for (const file of turn.remove ?? []) fs.rmSync(file, { recursive: true });
if (turn.js) {
  const repo = path.join(folder, 'repo');
  const git = (...words) => execFileSync('git', words, { encoding: 'utf8', stdio: 'pipe' });
  const tools = { fs, path, spawn, git, repo, folder, context, prompt };
  await new (async () => undefined).constructor(...Object.keys(tools), turn.js)(...Object.values(tools));
}
if (turn.seconds) await sleep(turn.seconds * 1000);
// Bounded, so that a failed test leaves nothing running for long.
for (let waited = 0; turn.until && !fs.existsSync(path.join(folder, turn.until)) && waited < 120_000; waited += 20)
  await sleep(20);

const reply = turn.each
  ? { ...turn.say, results: findings.map(({ id }) => ({ id, ...turn.each })) }
  : (turn.say ?? 'Done.');
// A verdict finds every criterion met, unless the turn says otherwise.
const criteria = reply.verdict && context.criteria.map(({ id }) => ({ id, status: 'met' }));
console.log(typeof reply === 'string' ? reply : JSON.stringify({ criteria, ...reply }));
process.exitCode = turn.exit ?? 0;
