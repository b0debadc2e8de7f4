// What the engine needs of one repository on a forge. Nothing here can merge, approve or push.
import type { CheckState, PullRequestState } from '../model/forge.js';

export interface Forge {
  /** The name of the token's user. */
  user(): Promise<string>;
  /** The path of the repository that this one was forked from. */
  parent(): Promise<string | undefined>;
  /** Undefined if there is no such branch. */
  branch(name: string): Promise<{ isProtected: boolean } | undefined>;

  /** The most recently updated ones first, and no more than a list on a screen can use. */
  openIssues(): Promise<Issue[]>;
  issue(number: number): Promise<Issue & { comments: Comment[] }>;

  /** The most recently updated ones first. */
  openPullRequests(): Promise<PullRequest[]>;
  pullRequest(number: number): Promise<PullRequest>;
  /** Whether it is open or not. */
  findPullRequest(branches: Branches): Promise<PullRequest | undefined>;
  openPullRequest(draft: Branches & { title: string; body: string }): Promise<PullRequest>;
  closePullRequest(number: number): Promise<void>;

  /** All that has been said on a pull request, but for drafts. */
  threads(number: number): Promise<Thread[]>;
  checks(pullRequest: PullRequest): Promise<Check[]>;
  comment(number: number, body: string): Promise<void>;
  /** Where a forge needs several requests for this, `body` goes last. */
  postReview(number: number, review: Review): Promise<void>;
}

export interface Issue {
  number: number;
  title: string;
  body: string;
  url: string;
}

export interface Branches {
  /** The branch that the change is to go into. */
  base: string;
  head: string;
  /** The path of the repository that holds `head`, if that is another one. */
  fork?: string;
}

export interface PullRequest extends Issue, Branches {
  author: string;
  state: PullRequestState;
  /** The newest commit, as far as the forge has taken it in. */
  commit: string;
  /** Where git can fetch that commit in this repository, even if it comes from a fork. */
  ref: string;
}

/** `automation` is the forge's own CI account, under which this product may have posted from another machine. */
export type Standing = 'writer' | 'automation' | 'stranger';

export interface Comment {
  /** Unique in its pull request. */
  id: string;
  author: string;
  standing: Standing;
  body: string;
  url: string;
}

export interface Thread {
  /** Oldest first. */
  comments: Comment[];
  /** Resolved by someone who can write to the repository, or the text of a review that approves or was dismissed. */
  settled: boolean;
  /** `line` counts in `commit`. */
  place?: { file: string; line?: number; commit: string };
  /** Absent for a comment that has no thread to answer in. */
  reply?: (body: string) => Promise<void>;
}

export interface Check {
  name: string;
  state: CheckState;
  url?: string;
  /** The commit that it ran on. */
  commit: string;
  /** Its log where the forge has one, or else what it says about itself. */
  log: () => Promise<string>;
}

export interface LineComment {
  file: string;
  line: number;
  /** The file's path before the change, and the line's number there if the change leaves it as it was. */
  oldFile: string;
  oldLine?: number;
  body: string;
}

export interface Review {
  commit: string;
  body: string;
  comments: LineComment[];
}
