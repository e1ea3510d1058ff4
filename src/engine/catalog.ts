import { bytesToHex } from '@noble/hashes/utils.js';
import type { Fault } from '../api/views.ts';
import { explain } from '../core/failure.ts';
import type { Mask } from '../core/mask.ts';
import type { StateLock } from '../core/resource.ts';
import { readDocument } from '../iac/read-document.ts';
import type { Provider } from '../providers/provider.ts';
import type { Source, StateHandle } from '../sources/source.ts';
import { type Adopted, adopt } from './adopt.ts';

interface Content extends Adopted {
  /** Names this very content, for people and for binding a confirmation to it. */
  revision: string;
}

const UNREADABLE: Content = { revision: 'unreadable', resources: [], unsupported: [] };

export interface State extends Content {
  name: string;
  source: string;
  lock: StateLock;
  /** One that is caught mid-write holds no resources, but its lock matters all the more. */
  isReadable: boolean;
}

/** Every state that the sources yield at one moment, and those that could not be read. */
export interface Estate {
  sourceNames: string[];
  states: State[];
  faults: Fault[];
}

/** Reads the states of all sources, and parses one again only when it has changed. */
export class Catalog {
  readonly #sources: readonly Source[];
  readonly #providers: readonly Provider[];
  readonly #mask: Mask;
  readonly #parsed = new Map<string, { version: string; content: Content }>();

  constructor(sources: readonly Source[], providers: readonly Provider[], mask: Mask) {
    this.#sources = sources;
    this.#providers = providers;
    this.#mask = mask;
  }

  async load(): Promise<Estate> {
    const estate: Estate = { sourceNames: this.#sources.map(({ name }) => name), states: [], faults: [] };
    const seen = new Set<string>();
    const note =
      (name: string) =>
      (error: unknown): [] => {
        estate.faults.push({ scope: 'state', name, message: explain(error) });
        return [];
      };
    for (const source of this.#sources) {
      for (const handle of await source.list().catch(note(source.name))) {
        if (seen.has(handle.name)) continue;
        seen.add(handle.name);
        const content = await this.#read(handle).catch((error) => void note(handle.name)(error));
        const { name, lock } = handle;
        estate.states.push({
          ...(content ?? UNREADABLE),
          name,
          source: source.name,
          lock,
          isReadable: content !== undefined,
        });
      }
    }
    for (const name of this.#parsed.keys()) if (!seen.has(name)) this.#parsed.delete(name);
    return estate;
  }

  async #read({ name, version, read }: StateHandle): Promise<Content> {
    const known = this.#parsed.get(name);
    if (known?.version === version) return known.content;
    const bytes = await read();
    const { instances, serial } = readDocument(bytes);
    const digest = bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', new Uint8Array(bytes)))).slice(
      0,
      12,
    );
    const revision = serial === undefined ? digest : `serial ${serial} (${digest})`;
    const content = { revision, ...adopt(instances, name, this.#providers, this.#mask) };
    this.#parsed.set(name, { version, content });
    return content;
  }
}
