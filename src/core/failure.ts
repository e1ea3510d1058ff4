/** An expected failure. Its message names the cause and the next step, quotes no raw input, and is safe to show. */
export class Failure extends Error {}

/** The message of an expected failure. Anything else is a bug, and is thrown on. */
export function explain(error: unknown): string {
  if (error instanceof Failure) return error.message;
  throw error;
}

/** For `catch`: an expected failure gives `value`, and a bug is thrown on. */
export function fallBackOn<T>(value: T): (error: unknown) => T {
  return (error) => {
    explain(error);
    return value;
  };
}

/**
 * Something that Driftline itself needs is out of order, such as its store. Its message is safe to show. It is no
 * `Failure`, so that nothing takes it for a CDN's answer and goes on.
 */
export class Unavailable extends Error {}
