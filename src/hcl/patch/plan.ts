// From one change to the edits that might make it.
import type { CodeChange, CodeStep } from '../../core/code/code.ts';
import { attribute, type Expression, is, list, mapping } from '../../core/codegen/syntax.ts';
import { documentIn } from '../evaluate/json-documents.ts';
import type { Traced } from '../evaluate/traced.ts';
import type { Code, Instance, Walk } from '../trace/code.ts';
import { add } from './add.ts';
import { holdsSecret } from './expressions.ts';
import { isBlank, isUnset, type Mismatch, mismatch } from './matches.ts';
import { computed, either, NOTHING, type Options, sensitive, unknown } from './options.ts';
import { remove, removeElement } from './remove.ts';
import { set } from './set.ts';
import { throughText } from './through-text.ts';
import { type Objection, objection } from './wanted.ts';

const NO_INSTANCE = objection(
  'moved-on',
  'The code does not declare this instance. It has changed since the last apply, or is applied with other variables.',
);

/** Where the code does not say what the change asks for. Null when it has no such instance. */
export function unmet(
  code: Code,
  { address, path, value, isBlock }: CodeChange,
  isLenient = false,
): Mismatch | null | undefined {
  const walk = code.walk(address, path);
  const last = walk?.values.at(-1);
  if (!walk || !last) return value === undefined && path.length === 0 ? undefined : null;
  const isFound = walk.rest.length === 0;
  if (last.kind === 'unknown' && (!isFound || value === undefined)) return isLenient ? undefined : { at: last };
  if (value === undefined)
    return !isFound || (path.length > 0 && isNothing(last, isLenient)) ? undefined : { at: last };
  if (isLenient && (isFound ? isUnset(last) : isUnsetAttribute(last, walk.rest))) return undefined;
  if (!isFound)
    return value === null || (is('list', value) && value.items.length === 0 && isBlock) ? undefined : { at: last };
  return mismatch(last, value, { isStrict: isInDocument(walk), isLenient });
}

/** A state has nothing where the code has something blank. */
function isNothing(value: Traced, isLenient: boolean): boolean {
  return isUnset(value) || ((isLenient || value.origin.kind === 'blocks') && isBlank(value));
}

/** State then has the provider's default. */
function isUnsetAttribute(last: Traced, [step, next]: readonly CodeStep[]): boolean {
  return typeof step === 'string' && typeof next !== 'object' && holderOf(last, step).origin.kind === 'block';
}

function isInDocument({ values, rest }: Walk): boolean {
  return (rest.length > 0 ? values : values.slice(0, -1)).some(
    (value) => value.kind === 'scalar' && value.value !== null,
  );
}

/** What a step is taken in: the document in a text, or the one block of its type. */
export function holderOf(value: Traced, step: CodeStep | undefined): Traced {
  if (value.kind === 'list')
    return typeof step === 'string' && value.items.length === 1 ? (value.items[0] ?? value) : value;
  return (value.kind !== 'map' && documentIn(value)) || value;
}

/** What rules a change out, whatever edits are made for others. */
export function obstacleTo(code: Code, { address, path, value }: CodeChange): Objection | undefined {
  const last = code.walk(address, path)?.values.at(-1);
  if (!last) return NO_INSTANCE;
  if (last.isSensitive) return sensitive(last);
  const keys = path.flatMap((step) =>
    typeof step !== 'object' ? String(step) : 'member' in step ? step.member : Object.values(step.having),
  );
  if (value !== undefined && holdsSecret(list([value, ...keys])))
    return objection('secret', 'The live value holds a secret, and a patch never writes one.', last.origin.node);
  return undefined;
}

export function optionsFor(code: Code, change: CodeChange): Options {
  const walk = code.walk(change.address, change.path);
  const [instance, last] = [code.instances.get(change.address), walk?.values.at(-1)];
  if (!walk || !last) return NO_INSTANCE;
  if (unmet(code, change) === undefined) return NOTHING;
  if (!instance) return computed(last);
  if (change.path.length === 0 && change.value === undefined) return removeInstance(instance);
  // A value that a template takes whole from a variable is changed there.
  return either(throughText(walk, change, optionsAlong) ?? [], optionsAlong(walk, change));
}

function optionsAlong(walk: Walk, change: CodeChange): Options {
  const { path, value, isBlock } = change;
  const [parent, last] = [walk.values.at(-2), walk.values.at(-1)];
  const [step, ...inside] = walk.rest;
  if (!last) return [];
  if (step === undefined) {
    if (value !== undefined) return set(last, value, isInDocument(walk));
    const holder = parent && holderOf(parent, path.at(-1));
    if (last.kind === 'unknown' && holder?.kind !== 'map') return unknown(last);
    return holder ? remove(holder, last, holder.kind === 'map' ? String(path.at(-1)) : undefined) : [];
  }

  const holder = holderOf(last, step);
  if (holder.kind === 'unknown') return unknown(holder);
  const blockDepth = (change.blockDepth ?? (isBlock ? path.length : 0)) - (path.length - walk.rest.length);
  const whole = value === undefined ? undefined : nested(walk.rest, value, blockDepth);
  if (whole === undefined)
    return objection('moved-on', 'The code does not have the element that has changed.', holder.origin.node);
  if (isUnset(last)) return set(last, whole, false);
  if (holder.kind === 'map' && is('mapping', whole) && whole.members[0]?.kind === 'attribute')
    return add(holder, { ...whole.members[0], isRepeated: typeof inside[0] === 'object' });
  if (holder.kind !== 'list') return computed(holder);
  return add(holder, { value: typeof step === 'string' ? whole : (value ?? null) });
}

/** The value inside all that the steps lead through. The first `blockDepth` of them lead into blocks. */
function nested([step, ...inside]: readonly CodeStep[], value: Expression, blockDepth: number): Expression | undefined {
  if (step === undefined) return value;
  if (typeof step !== 'string') return inside.length === 0 ? list([value]) : undefined;
  const inner = nested(inside, value, blockDepth - 1);
  return inner === undefined ? undefined : mapping([{ ...attribute(step, inner), isBlock: blockDepth > 0 }]);
}

function removeInstance({ block, value }: Instance): Options {
  const { file } = block;
  const container = { kind: 'body', file, start: 0, end: file.text.length, items: [block] } as const;
  const collection = value.madeFor?.collection;
  if (collection?.kind === 'scalar')
    return objection(
      'computed',
      'The instance is made by count, and those after it would be renumbered.',
      collection.origin.node,
    );
  return removeElement(value) ?? [[{ kind: 'remove', container, item: block, target: block }]];
}
