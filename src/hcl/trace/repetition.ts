// The instances that `for_each` and `count` make of a resource or of a module's call.
import { quoteHcl } from '../../core/codegen/hcl-strings.ts';
import { attributeIn, iteratorOf } from '../evaluate/blocks.ts';
import { evaluate } from '../evaluate/evaluate.ts';
import { anyIteration, type Scope, withName } from '../evaluate/scope.ts';
import type { Iteration, Traced, Unknown } from '../evaluate/traced.ts';
import {
  asNumber,
  asText,
  computed,
  invalid,
  iterate,
  list,
  map,
  scalar,
  unknown,
  unknownFrom,
} from '../evaluate/values.ts';
import type { Block, Syntax } from '../parse/syntax.ts';

export interface Copy {
  /** What it adds to the address, such as `["eu"]`. */
  suffix: string;
  scope: Scope;
  iteration?: Iteration;
}

export interface Repetition<T> {
  by?: 'for_each' | 'count';
  /** By key. */
  copies: Map<string, T>;
  /** Why the instances are not known. One copy then stands for them all. */
  doubt?: Unknown;
}

export function repeat<T>(block: Block, scope: Scope, make: (copy: Copy) => T): Repetition<T> {
  const by = (['for_each', 'count'] as const).find((name) => attributeIn(block, name));
  const node = by && attributeIn(block, by);
  if (!node) return { copies: new Map([['', make({ suffix: '', scope })]]) };

  const copy = (iteration: Iteration, index: string): T => {
    scope.run.spend(5, node);
    const inner =
      by === 'count'
        ? withName(scope, 'count', map(new Map([['index', iteration.key]]), computed(node, 'count')))
        : withName(scope, 'each', iteratorOf(iteration, block));
    return make({ suffix: `[${index}]`, scope: inner, iteration });
  };
  const iterations = (by === 'count' ? counted : keyed)(evaluate(node, scope), node, scope);
  if (!Array.isArray(iterations)) {
    const doubt = { ...iterations, isError: false };
    return { by, doubt, copies: new Map([['*', copy(anyIteration(doubt), '*')]]) };
  }
  const copies = iterations.map((iteration): [string, T] => {
    const key = asText(iteration.key) ?? '';
    return [key, copy(iteration, by === 'count' ? key : quoteHcl(key))];
  });
  return { by, copies: new Map(copies) };
}

function counted(collection: Traced, node: Syntax, scope: Scope): Iteration[] | Unknown {
  const origin = computed(node, 'count', [collection]);
  if (collection.kind === 'unknown') return unknownFrom(collection, origin);
  const length = asNumber(collection) ?? -1;
  if (!Number.isInteger(length) || length < 0) return invalid('count must be a whole number', origin);
  scope.run.spend(length, node);
  return Array.from({ length }, (_, index) => ({
    collection,
    key: scalar(index, origin),
    value: scalar(index, origin),
  }));
}

function keyed(collection: Traced, node: Syntax): Iteration[] | Unknown {
  const origin = computed(node, 'for_each', [collection]);
  // Its keys would become addresses, which are shown.
  if (collection.isSensitive) return unknown('its for_each is sensitive', origin);
  if (collection.kind === 'list' && !collection.isSet) {
    // A conditional or a function may have made it a set without this being followed.
    if (collection.items.length > 0)
      return unknown('its for_each is a list, where Terraform takes a map or a set', origin);
  }
  return iterate(collection, node);
}

/** What a reference to all the instances gives. */
export function together<T>({ by, copies, doubt }: Repetition<T>, block: Block, value: (copy: T) => Traced): Traced {
  if (doubt) return doubt;
  const values = new Map(Array.from(copies, ([key, copy]) => [key, value(copy)]));
  const origin = computed(block, by ?? 'reference');
  if (by === 'for_each') return map(values, origin);
  return (by ? undefined : values.get('')) ?? list([...values.values()], origin);
}
