export type ForgeFailure =
  /** There is no token, or the forge does not take it. */
  | 'TOKEN'
  | 'FORBIDDEN'
  | 'NOT_FOUND'
  /** The forge understood the request and turned it down. */
  | 'REFUSED'
  | 'RATE_LIMITED'
  /** No usable answer came. A request that changes something may have done so all the same. */
  | 'UNREACHABLE';

export class ForgeError extends Error {
  constructor(
    readonly failure: ForgeFailure,
    message: string,
    /** When a rate limit ends, in milliseconds since 1970. */
    readonly retryAt?: number,
  ) {
    super(message);
  }

  /** Trying again later can help, with nothing changed. */
  get isPassing(): boolean {
    return this.failure === 'RATE_LIMITED' || this.failure === 'UNREACHABLE';
  }
}

/** Undefined if the request fails in one of these ways. */
export async function unless<Value>(failures: ForgeFailure[], request: Promise<Value>): Promise<Value | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof ForgeError && failures.includes(error.failure)) return undefined;
    throw error;
  }
}
