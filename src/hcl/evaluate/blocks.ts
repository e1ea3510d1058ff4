// A block as a value: its attributes, and a list for each type of nested block.
import { groupBy, oncePerObject } from '../../core/collections.ts';
import { failureAt } from '../parse/location.ts';
import type { Block, Syntax } from '../parse/syntax.ts';
import { evaluate } from './evaluate.ts';
import { anyIteration, type Scope, withName } from './scope.ts';
import type { Dynamic, Iteration, Traced, TracedMap, Unknown } from './traced.ts';
import { computed, iterate, list, map, unknownFrom } from './values.ts';

export function attributeIn(block: Block | undefined, name: string): Syntax | undefined {
  return block?.body.attributes.find((attribute) => attribute.name === name)?.value;
}

/** The type of the blocks that it is or makes. */
export function nestedType({ type, labels }: Block): string {
  return type === 'dynamic' ? (labels[0] ?? type) : type;
}

const nestedByType = oncePerObject((block: Block) => groupBy(block.body.blocks, nestedType));

/** `skipped` names the arguments and blocks that are Terraform's own. */
export function evaluateBlock(block: Block, scope: Scope, skipped?: ReadonlySet<string>): TracedMap {
  const entries = new Map<string, Traced>();
  scope.run.spend(1, block);
  for (const { name, value } of block.body.attributes) {
    if (!skipped?.has(name)) entries.set(name, evaluate(value, scope));
  }
  for (const [type, blocks] of nestedByType(block)) {
    if (!skipped?.has(type)) entries.set(type, evaluateNested(blocks, block, scope));
  }
  return map(entries, { kind: 'block', node: block });
}

/** `each`, or a dynamic block's iterator. */
export function iteratorOf({ key, value }: Iteration, block: Block): Traced {
  return map(new Map<string, Traced>().set('key', key).set('value', value), computed(block, 'each'));
}

function evaluateNested(blocks: readonly Block[], parent: Block, scope: Scope): Traced {
  const items: Traced[] = [];
  const dynamics: Dynamic[] = [];
  const doubtful: Traced[] = [];
  let cause: Unknown | undefined;
  for (const block of blocks) {
    if (block.type !== 'dynamic') {
      items.push(evaluateBlock(block, scope));
      continue;
    }
    const dynamic = dynamicOf(block, scope);
    const make = (iteration: Iteration): Traced => {
      const inner = withName(scope, dynamic.iterator, iteratorOf(iteration, block));
      return {
        ...evaluateBlock(dynamic.content, inner),
        madeFor: iteration,
        isSensitive: dynamic.collection.isSensitive,
      };
    };
    const iterations = iterate(dynamic.collection, block);
    dynamics.push(dynamic);
    if (Array.isArray(iterations)) for (const iteration of iterations) items.push(make(iteration));
    else {
      cause ??= iterations;
      doubtful.push(iterations, make(anyIteration(iterations)));
    }
  }
  const node = blocks[0] ?? parent;
  const known = list(items, { kind: 'blocks', node, parent, dynamics });
  return cause ? unknownFrom(cause, computed(node, 'dynamic', [known, ...doubtful])) : known;
}

function dynamicOf(block: Block, scope: Scope): Dynamic {
  const [forEach, iterator] = [attributeIn(block, 'for_each'), attributeIn(block, 'iterator')];
  const content = block.body.blocks.find(({ type }) => type === 'content');
  if (!forEach || !content) throw failureAt(block, 'a dynamic block needs for_each and content');
  const name = iterator?.kind === 'name' ? iterator.name : nestedType(block);
  return { block, content, iterator: name, collection: evaluate(forEach, scope) };
}
