// A field's third value, from the code itself.

import { askedAt, departures, hiddenAsIn, type InCode } from '../../../core/code/asked.ts';
import type { CodeChange } from '../../../core/code/code.ts';
import { keepingOf } from '../../../core/codegen/keeping.ts';
import { once, oncePerObject } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { maskLike } from '../../../core/secrets/mask.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import { own } from '../../../core/value/json.ts';
import type { PathIndex } from '../../../core/value/path-index.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, isBlank, isGroup, isSameValue, valueAt } from '../../../core/value/value.ts';
import { isAssumed } from '../../../hcl/evaluate/assumed.ts';
import type { Code } from '../../../hcl/trace/code.ts';
import type { Provider } from '../../../providers/provider.ts';
import type { Deps } from '../../runtime/deps.ts';
import { resourcesOfState, type StateSet } from '../../states/state-set.ts';
import { type CodeReading, fieldsInCode } from './code-fields.ts';
import { isOfAnother } from './other-environment.ts';

type InCodeDeps = Deps<'codeStore' | 'providers' | 'mask'>;

interface Side {
  fields: Group;
  departures(): PathIndex<Difference>;
}

interface Sides {
  provider: Provider;
  table: FieldTable;
  written(): Side | undefined;
  /** Without what a pipeline can override unseen. */
  sure(): Side | undefined;
}

const sidesIn = oncePerObject((_code: Code) => new WeakMap<Resource, Sides>());

/** It reads a resource's code only when asked about it, and then once. */
export function inCodeOf(deps: InCodeDeps, stateSet: StateSet): InCode {
  const { codeStore, providers, mask } = deps;
  const sidesOf = (resource: Resource, code: Code | undefined): Sides | undefined => {
    const provider = providers.find(({ name }) => name === resource.provider);
    if (!code || !provider || resource.fault) return undefined;
    const resourceAt = (address: string): Resource | undefined =>
      resourcesOfState(stateSet, resource.stateName).get(address);
    const sides = sidesIn(code).get(resource) ?? readSides(resource, { code, provider, mask, resourceAt });
    sidesIn(code).set(resource, sides);
    return sides;
  };

  const declared: InCode['declared'] = (resource, { path, kind, state, live }) => {
    const sides = kind === 'moved' ? undefined : sidesOf(resource, codeStore.of(resource.stateName)?.code);
    const fields = sides?.written()?.fields;
    const inState = valueAt(resource.fields, ...path);
    // Some paths name a place in the diff that the fields do not have, such as a renamed rule.
    if (!sides || !fields || (kind === 'changed' && inState === undefined)) return undefined;
    const asked = askedAt(sides.table, fields, path);
    if (typeof asked === 'string') return undefined;
    return asked.value === undefined ? {} : { value: hiddenAsIn(asked.value, [state, live, inState], mask) };
  };

  const asksFor: InCode['asksFor'] = (resource, absorbed, report) => {
    const { code, fault } = codeStore.of(resource.stateName) ?? {};
    // The last code that could be read may have been taken back since.
    const sides = fault ? undefined : sidesOf(resource, code);
    if (!code || !sides) return false;
    // Whoever changes a default to the live value relies on that default. What a plan asked for is no sign of that.
    const hasMoved =
      !resource.declared &&
      absorbed.declared &&
      !isSameValue(absorbed.declared.value, declared(resource, absorbed)?.value);
    const side = hasMoved ? sides.written() : sides.sure();
    if (!side || isOfAnother(code, resource)) return false;

    const { path, kind } = absorbed;
    const [name = ''] = path;
    const held = valueAt(resource.fields, ...path);
    const isPlace = kind === 'removed' || (kind !== 'moved' && held !== undefined);
    const place = isPlace ? path : [name];
    const asked = askedAt(sides.table, side.fields, place);
    if (asked === 'unknown' || side.departures().overlapping(place).length > 0) return false;
    if (asked === 'left-out' && held !== undefined && !isBlank(held)) return false;
    if (asked !== 'left-out' && asked.value === undefined) return held === undefined;
    if (asked !== 'left-out' && (!isGroup(asked.value) || own(sides.table, name)?.type === 'tree')) return true;

    // What the code leaves out takes a default. That is the live value where a patch would leave it out too.
    const neighbours = [...resourcesOfState(stateSet, resource.stateName).values()];
    const keeping = keepingOf({ resource, table: sides.table, neighbours }, { ...report, absorbed: [absorbed] }, [
      absorbed,
    ]);
    const changes = sides.provider.codeChanges(keeping).flatMap((spelling) => spelling.changes);
    return changes.length > 0 && changes.every((change) => hasPlacesOf(change, code));
  };
  return { declared, asksFor };
}

function readSides(resource: Resource, reading: CodeReading): Sides {
  const { provider, mask } = reading;
  const table = provider.tableOf(resource) ?? {};
  const read = (isDoubted?: CodeReading['isDoubted']): Side | undefined => {
    const fields = fieldsInCode(resource, { ...reading, isDoubted });
    return (
      fields && {
        fields: maskLike(fields, resource.fields, mask),
        departures: once(() => departures(table, resource.fields, fields, mask)),
      }
    );
  };
  return { provider, table, written: once(() => read()), sure: once(() => read(isAssumed)) };
}

/** Whether the code sets all that a change writes, defaults aside and to whatever value, and nothing that it removes. */
function hasPlacesOf({ address, path, value }: CodeChange, code: Code): boolean {
  const walk = code.walk(address, path);
  const isSet = code.valueAt(address, path).status !== 'absent';
  if (value === undefined || value === null) return !isSet;
  if (!walk || !isSet) return false;
  if (typeof value !== 'object' || value.kind !== 'mapping') return true;
  return value.members.every(
    (member) =>
      member.kind === 'note' ||
      member.isDefault ||
      hasPlacesOf({ address, path: [...path, member.name], value: member.value }, code),
  );
}
