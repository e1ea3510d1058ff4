// Evaluates every instance under a root module, and notes where the code cannot say which there are.
import { siteOf } from '../../core/codegen/address.ts';
import { attributeIn } from '../evaluate/blocks.ts';
import type { Traced, Unknown } from '../evaluate/traced.ts';
import { computed, unknown } from '../evaluate/values.ts';
import { MAX_INSTANCES } from '../limits.ts';
import { textOf } from '../parse/concrete-tree.ts';
import { failureAt } from '../parse/location.ts';
import type { Block } from '../parse/syntax.ts';
import type { Instance } from './code.ts';
import type { ModuleInstance } from './module-instance.ts';

export class Inventory {
  readonly instances = new Map<string, Instance>();
  readonly modules: ModuleInstance[] = [];
  /** By the start of the addresses that they cover. */
  readonly #doubts = new Map<string, Unknown>();
  /** One instance of each resource block, by its address without keys. */
  readonly #examples = new Map<string, Instance>();
  #count = 0;

  async add(instance: ModuleInstance): Promise<void> {
    const { module, prefix, run } = instance;
    this.modules.push(instance);
    if (module.unread) {
      const reason = 'it may be declared in a JSON file, which Driftline does not read';
      this.#doubts.set(prefix.slice(0, -1), unknown(reason, computed(module.unread, 'module')));
    }
    for (const move of module.moves) {
      const from = attributeIn(move, 'from');
      if (from)
        this.#doubts.set(
          prefix + textOf(from),
          unknown(`a ${move.type} block names it, and is not yet applied`, computed(move, move.type)),
        );
    }
    for (const [name, block] of module.blocks) {
      if (block.type === 'variable' || block.type === 'output') continue;
      const called = module.calls.get(name);
      if (typeof called === 'object') {
        const children = await run.settle(() => instance.childrenOf(name, block, called));
        this.#note(prefix + name, block, children.copies.size, children.doubt);
        for (const child of children.copies.values()) await this.add(child);
        continue;
      }
      const { copies, doubt } = await run.settle(() => instance.instancesOf(name, block));
      const unread =
        called &&
        unknown(
          `it is declared in ${name}, which ${called}`,
          computed(attributeIn(block, 'source') ?? block, 'module'),
        );
      this.#note(prefix + name, block, copies.size, unread || doubt);
      for (const { address, value } of copies.values()) {
        const made = { block, value: await run.settle(value) };
        this.instances.set(address, made);
        this.#examples.set(declarationOf(address), made);
      }
    }
  }

  #note(start: string, block: Block, count: number, doubt: Unknown | undefined): void {
    if (doubt) this.#doubts.set(start, doubt);
    this.#count += Math.max(count, 1);
    if (this.#count > MAX_INSTANCES)
      throw failureAt(block, `the code makes more than the limit of ${MAX_INSTANCES} instances`);
  }

  /** Undefined when there is surely no such instance. */
  find(address: string): Traced | undefined {
    const instance = this.instances.get(address);
    if (instance) return instance.value;
    const ends = Array.from(address.matchAll(/^|[.[]|$/g), ({ index }) => index);
    return ends.map((end) => this.#doubts.get(address.slice(0, end))).findLast(Boolean);
  }

  /** The instance, or another that the same block makes. */
  similarTo(address: string): Instance | undefined {
    return this.instances.get(address) ?? this.#examples.get(declarationOf(address));
  }
}

function declarationOf(address: string): string {
  return siteOf({ address, type: '' }).declaration.replaceAll('[*]', '');
}
