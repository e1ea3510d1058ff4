/** A refusal. The API answers with its status and body; console operations let it propagate. */
export class FastlyError extends Error {
  override readonly name = 'FastlyError';
  readonly status: number;
  readonly body: object;

  constructor(status: number, body: object) {
    super(`${status} ${JSON.stringify(body)}`);
    this.status = status;
    this.body = body;
  }
}

export function badRequest(detail: string): FastlyError {
  return new FastlyError(400, { msg: 'Bad request', detail });
}

export function forbidden(detail: string): FastlyError {
  return new FastlyError(403, { msg: 'You are not authorized to perform this action', detail });
}

export function notFound(what: string, key: string | number): FastlyError {
  return new FastlyError(404, { msg: 'Record not found', detail: `Cannot find ${what} '${key}'` });
}

export function duplicate(what: string, key: string): FastlyError {
  return new FastlyError(409, { msg: 'Duplicate record', detail: `Duplicate ${what}: '${key}'` });
}

/** How an unknown path answers, and an optional feature that is off. */
export function nothingHere(): FastlyError {
  return new FastlyError(404, { msg: 'Not found' });
}

export function found<T>(value: T | undefined, what: string, key: string | number): T {
  if (value === undefined) throw notFound(what, key);
  return value;
}
