import type { ForgeKind } from '../../../src/model/forge.js';
import type { Front } from './front.js';

/** `owner` owns the repositories, `mate` may write to them, and `stranger` may only read them. */
export const USERS = ['owner', 'mate', 'stranger'] as const;
export type User = (typeof USERS)[number];

/** A forge on loopback, and what tests need to do on it that the product never does. */
export interface ForgeServer {
  kind: ForgeKind;
  front: Front;
  tokens: Record<User, string>;
  /** Each of these gives the new repository's path. */
  createRepository(name: string): Promise<string>;
  fork(path: string, user: User): Promise<string>;
  protect(path: string, branch: string): Promise<void>;
  addIssue(path: string, user: User, title: string, body: string): Promise<number>;
  /** Resolves every thread on a line. */
  resolveThreads(path: string, number: number, user: User): Promise<void>;
  /** `output` is the check's log, or its description where the forge runs no jobs. */
  reportCheck(path: string, commit: string, check: { name: string; passed: boolean; output: string }): Promise<void>;
  stop(): Promise<void>;
}

/** Fewer than any client asks for, so that short lists have several pages. */
export const PAGE_SIZE = 3;
