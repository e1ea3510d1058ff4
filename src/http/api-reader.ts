import type { z } from 'zod';
import type { Segments } from './allow-list.ts';
import type { Answers } from './error-rules.ts';
import type { Query, Reader } from './gateway.ts';

/** Parsed reads of one CDN. `what` completes "… refused to". */
export class ApiReader {
  /** For a caller that must see the status or the headers. */
  readonly get: Reader['get'];
  readonly #answers: Answers;

  constructor(reader: Reader, answers: Answers) {
    this.get = (...request) => reader.get(...request);
    this.#answers = answers;
  }

  /** For what must exist. */
  async read<T>(what: string, schema: z.ZodType<T>, path: Segments, query?: Query): Promise<T> {
    return this.#answers.bodyOf(await this.get(path, query), schema, what);
  }

  /** Undefined means that the CDN says it does not exist. A throw means that it is unknown. */
  async find<T>(what: string, schema: z.ZodType<T>, path: Segments, query?: Query): Promise<T | undefined> {
    return this.#answers.bodyIfFound(await this.get(path, query), schema, what);
  }
}
