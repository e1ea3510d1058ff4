// azapi and azure-native speak ARM. Both sides are written as a repair would write them, and the code is what differs.

import { type Edit, type Keeping, withSide } from '../../../core/codegen/keeping.ts';
import { below } from '../../../core/codegen/members.ts';
import { attribute, type Member, mapping, note, partial } from '../../../core/codegen/syntax.ts';
import { unique } from '../../../core/collections.ts';
import { describeDifference } from '../../../core/diff/difference.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { type Group, group, isSet, valueAt } from '../../../core/value/value.ts';
import { layoutOf, SHAPES } from '../fields/layouts.ts';
import { flatten } from '../fields/read.ts';
import { bodyFor } from '../fields/write.ts';
import { referent } from '../ids.ts';
import { idOf, pathInState } from '../kinds/declared.ts';
import { NATIVE } from '../kinds/native-names.ts';
import { RULE_SETS, ruleSetOrderIn } from '../profile.ts';
import { changedMembers } from './json-changes.ts';
import { StandIns } from './stand-ins.ts';

const AZAPI_1 = 'With azapi 1, body is JSON text: make the change inside its jsonencode().';
const ORDER = 'Rule sets apply in order. Check the order against the route in Azure.';

export function armEdit({ resource, differences, kept, neighbours }: Keeping): Edit {
  const id = idOf(resource);
  if (!id) return { resource, members: [] };
  const shape = SHAPES[layoutOf(id.kind, kept.entries)];
  const standIns = new StandIns();
  const earlier = withSide(kept, differences, 'state');
  const write = (fields: Group, names: readonly string[]): JsonObject => {
    const chosen = group(Object.entries(inRuleSetOrder(fields).entries).filter(([name]) => names.includes(name)));
    return bodyFor(
      shape,
      {},
      { from: undefined, to: standIns.replace(chosen, shape.fields) },
      {
        mask: () => '',
        secrets: new Map(),
        idOf: (kind, short) => pathInState(referent(id, kind, short), neighbours),
      },
    );
  };
  const changes = (names: readonly string[], arrange = (body: JsonObject) => body): Member[] =>
    changedMembers(arrange(write(earlier, names)), arrange(write(kept, names)), standIns);

  const touched = below([], differences);
  const names = touched.map(([name]) => name);
  const unwritable = touched
    .filter(([name]) => changes([name]).length === 0)
    .flatMap(([, within]) => within.map((one) => note(`Change this by hand: ${describeDifference(one)}`)));
  const warnings = names.includes(RULE_SETS) ? [ORDER] : [];
  if (resource.type.startsWith(NATIVE))
    return { resource, warnings, members: [...changes(names, flatten), ...unwritable] };

  const beside: string[] = resource.type === 'azapi_resource' ? names.filter((name) => name === 'tags') : [];
  const inBody = changes(names.filter((name) => !beside.includes(name)));
  const body = inBody.length > 0 ? [attribute('body', partial(mapping(inBody)))] : [];
  const members = [...changes(beside), ...body, ...unwritable];
  const isPlaceUnknown = differences.some(({ path, kind }) => path[0] === RULE_SETS && kind !== 'removed');
  return { resource, warnings: [...warnings, AZAPI_1], members, obstacle: isPlaceUnknown ? ORDER : undefined };
}

/** The normal form sorts them by name. Those that state knows keep their order, and new ones follow. */
function inRuleSetOrder(fields: Group): Group {
  const ruleSets = valueAt(fields, RULE_SETS);
  if (!isSet(ruleSets)) return fields;
  const known = ruleSetOrderIn(fields).filter((name) => ruleSets.members.includes(name));
  const members = unique([...known, ...ruleSets.members]);
  return group([...Object.entries(fields.entries), [RULE_SETS, { ...ruleSets, members }]]);
}
