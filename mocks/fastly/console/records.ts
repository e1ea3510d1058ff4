import type { Context } from '../model.ts';
import { createRecord, deleteRecord, getRecord, updateRecord } from '../rules/records.ts';
import type { Input } from '../schema/fields.ts';

/** The console's page for one kind of record. Fields go by the API's names. */
export class RecordPage {
  readonly #context: () => Context;
  readonly #collection: string;
  readonly #defaults: Input;

  constructor(context: () => Context, collection: string, defaults: Input = {}) {
    this.#context = context;
    this.#collection = collection;
    this.#defaults = defaults;
  }

  /** Returns its id. */
  create(fields: Input): string {
    return createRecord(this.#context(), this.#collection, { ...this.#defaults, ...fields }).id;
  }

  get(id: string): Input {
    return getRecord(this.#context().data, this.#collection, id).fields;
  }

  update(id: string, fields: Input): void {
    const ctx = this.#context();
    updateRecord(ctx, getRecord(ctx.data, this.#collection, id), fields);
  }

  delete(id: string): void {
    const { data } = this.#context();
    deleteRecord(data, getRecord(data, this.#collection, id));
  }
}
