const CAPACITY = 10_000;

export interface LoggedRequest {
  readonly method: string;
  /** As sent, with the query. */
  readonly path: string;
  /** 0 until there is an answer, and for good when none comes. */
  status: number;
}

export function isWrite(method: string): boolean {
  return method !== 'GET' && method !== 'HEAD';
}

/** The latest requests, in order of arrival. */
export class RequestLog {
  #entries: LoggedRequest[] = [];

  all(): LoggedRequest[] {
    return [...this.#entries];
  }

  writes(): LoggedRequest[] {
    return this.#entries.filter(({ method }) => isWrite(method));
  }

  clear(): void {
    this.#entries = [];
  }

  add({ method, url }: Request): LoggedRequest {
    const { pathname, search } = new URL(url);
    const entry = { method, path: pathname + search, status: 0 };
    if (this.#entries.push(entry) > CAPACITY) this.#entries.shift();
    return entry;
  }
}
