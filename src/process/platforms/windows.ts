import { win32 } from 'node:path';
import { identifiedByClock } from './by-clock.js';
import type { Leftovers, Platform, RunProgram } from './contract.js';

const POWERSHELL = ['powershell', '-NoProfile', '-NonInteractive', '-Command'] as const;

/** Not Get-Process, which hides the start of a service from an ordinary user. */
const LIST_PROCESSES =
  'Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object { ' +
  "'{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds() }";

/** The number is ES_CONTINUOUS | ES_SYSTEM_REQUIRED, which holds for as long as the thread lives. */
const KEEP_AWAKE =
  '$kernel = Add-Type -PassThru -Name Power -MemberDefinition ' +
  `'[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'; ` +
  '$kernel::SetThreadExecutionState([uint32]2147483649); [Console]::In.ReadToEnd()';

/** The system's clock, from which a process gets its start, moves in steps of 16 ms. */
const CLOCK_STEP_MS = 16;

interface ProcessRow {
  pid: number;
  parent: number;
  startedAt: number;
}

/** A process keeps its parent's id after that has ended. Ids are used again, so a child must be younger than its parent. */
function descendantsOf(child: NonNullable<Leftovers['child']>, rows: readonly ProcessRow[]): number[] {
  const found = new Set(
    rows.filter(
      ({ parent, startedAt }) =>
        parent === child.pid && startedAt >= child.startedAt - CLOCK_STEP_MS && startedAt <= child.exitedAt,
    ),
  );
  for (const { pid, startedAt } of found) {
    for (const row of rows) if (row.parent === pid && row.startedAt >= startedAt) found.add(row);
  }
  return [...found].map(({ pid }) => pid);
}

/** Such as `FOO=1 pytest` and `./gradlew test`, which cmd.exe cannot run. */
function isPosixLine(line: string): boolean {
  const unquoted = line.replace(/"[^"]*"/g, '""');
  const isForCmd = /%\w+%|\\\w|(^|&)\s*set /i.test(unquoted);
  const startsLikePosix = /(^|[&|(])\s*(\w+=|\.{0,2}[\w.-]*\/|(export|source|test|cat|grep|rm|touch) )/.test(unquoted);
  return !isForCmd && (startsLikePosix || /['`;\n]|\/dev\/null/.test(unquoted) || /\$[\w{(]/.test(line));
}

export function windows(run: RunProgram): Platform {
  function processTable(): ProcessRow[] {
    const [program, ...args] = POWERSHELL;
    const lines = (run(program, [...args, LIST_PROCESSES]) ?? '').matchAll(/^(\d+) (\d+) (\d+)/gm);
    return [...lines].map((line) => ({ pid: Number(line[1]), parent: Number(line[2]), startedAt: Number(line[3]) }));
  }

  /** The one that comes with Git for Windows. The `bash` on PATH would be that of WSL. */
  function gitBash(): string | undefined {
    const gitCore = run('git', ['--exec-path'])?.trim();
    return gitCore && win32.join(gitCore, '../../../bin/bash.exe');
  }

  return {
    name: 'windows',
    hasProcessGroups: false,
    nullDevice: 'NUL',
    ...identifiedByClock((pid) => processTable().find((row) => row.pid === pid)?.startedAt ?? NaN),
    signalTree: (pid) => void run('taskkill', ['/pid', String(pid), '/t', '/f']),
    listProcesses: () => new Set(),
    // No process can read another's environment here, so the mark is of no use.
    findLeftovers: ({ child }) => (child ? descendantsOf(child, processTable()) : []),
    shellFor: (line) => (isPosixLine(line) ? (gitBash() ?? true) : true),
    keepAwake: [...POWERSHELL, KEEP_AWAKE],
    passingFileErrors: ['EPERM', 'EBUSY', 'EACCES', 'ENOTEMPTY'],
  };
}
