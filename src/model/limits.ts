const MB = 1_000_000;

/** Sizes past which the engine refuses by name. docs/safety.md lists them. */
export const LIMITS = {
  documentBytes: 2 * MB,
  diffBytes: 20 * MB,
  inlineDiffBytes: 50_000,
  /** A larger change is split among several calls of each critic. */
  diffBytesPerCritic: 150_000,
  /** Nobody can review a file whose diff is larger. */
  fileDiffBytes: 2 * MB,
  /** How much of the end of an agent's output is searched for its reply. */
  replyBytes: 4 * MB,
  replyDepth: 32,
  findings: 500,
  planSteps: 2000,
  logBytes: 20 * MB,
  gateOutputBytes: 16_000,
  /** A runner's list of results that is larger is not read, and the gate's exit code alone counts. */
  testReportBytes: 100 * MB,
  /** Of a gate's failed tests, this many are named, and fewer keep their message. */
  namedFailures: 200,
  explainedFailures: 20,
  testMessageChars: 1500,
  gates: 40,
  /** How deep CI files and task runners may call one another. */
  ciDepth: 5,
  /** Of a larger workspace, detection does not read each package. */
  workspacePackages: 50,
  matrixJobs: 256,
  idleWorktrees: 8,
  /** Queued tasks that work at once, of those that go side by side. */
  queuedAtOnce: 4,
  notifyMs: 60_000,
  silenceMs: 10 * 60_000,
  /** One reply of a forge. Of a longer log, the end is kept. */
  forgeReplyBytes: 20 * MB,
  forgePages: 100,
  /** How long a request waits for a forge's rate limit to end. */
  forgeWaitMs: 60_000,
  /** What is posted in one piece. GitHub takes 65,536 characters, the hidden mark included. */
  postChars: 40_000,
  /** How often a pull request's check is answered with a fix, if it keeps failing. */
  fixesPerCheck: 3,
} as const;
