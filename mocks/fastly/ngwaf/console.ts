import type { AccountData, Context } from '../model.ts';
import type { Input } from '../schema/fields.ts';
import type { WafCollection } from './kinds.ts';
import { changeObject, createObject, deleteObject, showObject, type WafRef } from './objects.ts';

/** The Next-Gen WAF's pages of the console. Fields go by the API's names. */
export class WafConsole {
  readonly #data: () => AccountData;
  readonly #write: () => Context;

  constructor(data: () => AccountData, write: () => Context) {
    this.#data = data;
    this.#write = write;
  }

  createWorkspace(name: string, fields: Input = {}, id?: string): WafRef {
    const all = { name, description: name, mode: 'block', ...fields };
    return createObject(this.#write(), { name: 'workspaces' }, all, id);
  }

  /** Without a workspace, it is the account's. */
  create(name: WafCollection, workspace: string | undefined, fields: Input): WafRef {
    const scope = { type: workspace ? 'workspace' : 'account', applies_to: [workspace ?? '*'] };
    return createObject(this.#write(), { name, workspace }, { scope, ...fields });
  }

  show(ref: WafRef): Input {
    return structuredClone(showObject(this.#data(), ref));
  }

  change(ref: WafRef, fields: Input): void {
    changeObject(this.#write(), ref, fields);
  }

  delete(ref: WafRef): void {
    deleteObject(this.#write(), ref);
  }
}

export function when(field: string, value: string, operator = 'equals'): Input {
  return { type: 'single', field, operator, value };
}
