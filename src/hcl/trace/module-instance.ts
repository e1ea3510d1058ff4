// One instance of a module: what its names refer to. Nothing is evaluated before it is asked for.
import { attributeIn, evaluateBlock } from '../evaluate/blocks.ts';
import { evaluate } from '../evaluate/evaluate.ts';
import type { Run } from '../evaluate/run.ts';
import type { Namespace, Scope } from '../evaluate/scope.ts';
import type { Traced, TracedMap } from '../evaluate/traced.ts';
import { access, computed, map, scalar, sensitiveIf, unknown } from '../evaluate/values.ts';
import type { Block, Name, Range } from '../parse/syntax.ts';
import { ignoredIn } from './ignore-changes.ts';
import type { Module } from './modules.ts';
import { type Repetition, repeat, together } from './repetition.ts';
import { hasFlag, type Inputs, variableValue } from './variables.ts';

/** What all the instances under one root module share. */
export interface Root {
  run: Run;
  folder: string;
  workspace?: string;
}

export interface LazyInstance {
  address: string;
  value(): TracedMap;
}

const OF_A_RESOURCE = new Set([
  'count',
  'for_each',
  'provider',
  'depends_on',
  'lifecycle',
  'provisioner',
  'connection',
]);
const OF_A_CALL = new Set(['count', 'for_each', 'providers', 'depends_on']);

export class ModuleInstance implements Scope {
  readonly run: Run;
  readonly module: Module;
  /** Such as `module.site["shop"].`, and empty at the root. */
  readonly prefix: string;
  readonly #root: Root;
  readonly #inputs: Inputs;
  readonly #values = new Map<string, () => Traced>();
  readonly #resources = new Map<string, () => Repetition<LazyInstance>>();
  readonly #calls = new Map<string, () => Repetition<ModuleInstance>>();

  constructor(root: Root, module: Module, prefix: string, inputs: Inputs) {
    this.run = root.run;
    this.module = module;
    this.prefix = prefix;
    this.#root = root;
    this.#inputs = inputs;
  }

  /** Of a resource, a data source, or the call of a module that is not read. */
  instancesOf(name: string, block: Block): Repetition<LazyInstance> {
    const skipped = block.type === 'module' ? OF_A_CALL : OF_A_RESOURCE;
    return this.#once(this.#resources, name, block, () =>
      repeat(block, this, ({ suffix, scope, iteration }) => ({
        address: this.prefix + name + suffix,
        value: this.run.lazy(name, block, () => ({ ...evaluateBlock(block, scope, skipped), madeFor: iteration })),
      })),
    );
  }

  childrenOf(name: string, call: Block, module: Module): Repetition<ModuleInstance> {
    return this.#once(this.#calls, name, call, () =>
      repeat(
        call,
        this,
        ({ suffix, scope }) =>
          new ModuleInstance(this.#root, module, `${this.prefix}${name}${suffix}.`, { bodies: [call.body], scope }),
      ),
    );
  }

  resolve({ name: first }: Name): Namespace {
    return namespace((name, at) => {
      if (first === 'data' || first === 'ephemeral')
        return namespace((last, end) => this.#named(`${first}.${name}.${last}`, end));
      if (first === 'resource') return namespace((last, end) => this.#named(`${name}.${last}`, end));
      if (first === 'local') return this.#local(name, at);
      if (first === 'path' || first === 'terraform') return this.#setting(`${first}.${name}`, at);
      return this.#named(`${first}.${name}`, at);
    });
  }

  #once<T>(made: Map<string, () => T>, name: string, at: Range, make: () => T): T {
    const get = made.get(name) ?? this.run.lazy(name, at, make);
    made.set(name, get);
    return get();
  }

  #undeclared(name: string, at: Range): Traced {
    const { unread } = this.module;
    const reason = unread
      ? `${name} may be declared in ${unread.file.path}, and JSON is not read`
      : `${name} is not declared`;
    return unknown(reason, computed(at, 'reference'));
  }

  #local(name: string, at: Range): Traced {
    const local = this.module.locals.get(name);
    if (!local) return this.#undeclared(`local.${name}`, at);
    return this.#once(this.#values, `local.${name}`, local, () => evaluate(local.value, this));
  }

  #setting(name: string, at: Range): Traced {
    const origin = computed(at, name);
    const { folder, workspace } = this.#root;
    if (name === 'path.root') return scalar('.', origin);
    if (name === 'path.module') return scalar(relativePath(folder, this.module.folder), origin);
    if (name === 'terraform.workspace' && workspace !== undefined) return scalar(workspace, origin);
    return unknown(`${name} depends on where Terraform runs`, origin);
  }

  #named(name: string, at: Range): Traced | Namespace {
    const block = this.module.blocks.get(name);
    if (!block) return this.#undeclared(name, at);
    const outside = (reason: string): Traced => unknown(reason, computed(at, 'reference'));
    if (block.type === 'data') return outside(`it comes from the data source ${name}`);
    if (block.type === 'ephemeral') return sensitiveIf(true, outside(`it comes from ${name}`));
    if (block.type === 'module') {
      const module = this.module.calls.get(name);
      return typeof module === 'object'
        ? this.#call(name, block, module)
        : outside(`it is an output of ${name}, which ${module}`);
    }
    return this.#once(this.#values, name, block, () => {
      if (block.type === 'variable') return variableValue(block, this.#inputs);
      if (block.type === 'resource')
        return together(this.instancesOf(name, block), block, (each) => asReferred(each, block));
      const value = attributeIn(block, 'value');
      return sensitiveIf(
        hasFlag(block, 'sensitive', true),
        value ? evaluate(value, this) : outside(`${name} has no value`),
      );
    });
  }

  /** Two modules may use each other's outputs, so long as no output needs itself. */
  #call(name: string, call: Block, module: Module): Namespace {
    const children = this.childrenOf(name, call, module);
    const whole = (): Traced =>
      this.#once(this.#values, name, call, () => together(children, call, (child) => child.#outputs(call).whole(call)));
    const only = children.by ? undefined : children.copies.get('');
    if (only) return { ...only.#outputs(call), whole };
    const member = (key: string, at: Range): Traced | Namespace => {
      const child = children.doubt ? undefined : children.copies.get(key);
      return child ? child.#outputs(call) : access(whole(), scalar(key, computed(at, 'index')), at);
    };
    return { kind: 'namespace', member, whole };
  }

  #outputs(call: Block): Namespace {
    const member = (name: string, at: Range): Traced => {
      const output = this.#named(`output.${name}`, at);
      return output.kind === 'namespace' ? output.whole(at) : output;
    };
    const whole = (at: Range): Traced => {
      if (this.module.unread) return this.#undeclared('an output', at);
      const names = [...this.module.blocks.values()].flatMap(({ type, labels }) => (type === 'output' ? labels : []));
      this.run.spend(names.length, at);
      return map(new Map(names.map((name) => [name, member(name, at)])), computed(call, 'module'));
    };
    return { kind: 'namespace', member, whole };
  }
}

function namespace(member: Namespace['member']): Namespace {
  return {
    kind: 'namespace',
    member,
    whole: (at) => unknown('it is an incomplete reference', computed(at, 'reference')),
  };
}

/** Others see what the state holds: not the code's value where that is ignored, and blocks as the provider completes them. */
function asReferred({ address, value }: LazyInstance, block: Block): Traced {
  const ignored = ignoredIn(block).map(({ path }) => path[0]);
  const instance = value();
  const entries = [...instance.entries].filter(
    ([name, { origin }]) => origin.kind !== 'blocks' && !ignored.includes(name) && !ignored.includes(undefined),
  );
  return { ...instance, entries: new Map(entries), resource: address };
}

function relativePath(from: string, to: string): string {
  const [start = [], end = []] = [from, to].map((path) => path.split('/').filter(Boolean));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).map(() => '..'), ...end.slice(shared)].join('/') || '.';
}
