import type { Loop, Name, Range, Syntax } from '../parse/syntax.ts';
import type { Run } from './run.ts';
import type { Iteration, Traced, Unknown } from './traced.ts';
import { computed, unknownFrom } from './values.ts';

/** Such as `var` or `module.site`: only the member that is asked for is evaluated. */
export interface Namespace {
  kind: 'namespace';
  member(name: string, at: Range): Traced | Namespace;
  whole(at: Range): Traced;
}

/** What names mean at one place. */
export interface Scope {
  run: Run;
  resolve(name: Name): Traced | Namespace;
}

/** Handed to the parts of the evaluator that it calls itself. */
export type Evaluate = (node: Syntax, scope: Scope) => Traced;

export function withName(outer: Scope, name: string, value: Traced): Scope {
  return { run: outer.run, resolve: (node) => (node.name === name ? value : outer.resolve(node)) };
}

export function inLoop(outer: Scope, { keyName, valueName }: Loop, { key, value }: Iteration): Scope {
  return withName(keyName ? withName(outer, keyName, key) : outer, valueName, value);
}

/** Stands for every element of an unknown collection, so that what a loop's body takes from elsewhere is still seen. */
export function anyIteration(collection: Unknown): Iteration {
  const element = unknownFrom(collection, computed(collection.origin.node, 'for', [collection]));
  return { collection, key: element, value: element };
}
