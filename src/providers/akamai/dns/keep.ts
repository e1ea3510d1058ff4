// The code that keeps a record's live data, in the attributes that its type takes.

import type { Edit, Keeping } from '../../../core/codegen/keeping.ts';
import { keepByTable, literal, membersFor } from '../../../core/codegen/members.ts';
import { attribute, hint, list, type Member, note } from '../../../core/codegen/syntax.ts';
import { set } from '../../../core/value/fields.ts';
import { textAt, valueAt } from '../../../core/value/value.ts';
import { recordAt } from './api.ts';
import { attributesFor } from './rdata.ts';

/** The provider refuses these beside targets that hold them. */
const NOW_IN_TARGET = new Map([
  ['MX', ['priority', 'priority_increment']],
  ['SRV', ['priority', 'weight', 'port']],
]);

export function keepLive(keeping: Keeping): Edit[] {
  const { resource, differences } = keeping;
  const others = differences.filter(({ path }) => path[0] !== 'target');
  if (resource.kind !== 'dns-record' || others.length === differences.length) return keepByTable(keeping);
  return [{ resource, members: [...membersFor({ ...keeping, differences: others }), ...dataOf(keeping)] }];
}

function dataOf({ resource, kept, nameOf }: Keeping): Member[] {
  const { type } = recordAt(resource.id);
  const [target, text] = [nameOf('target', set()), textAt(kept, 'target')];
  if (text === undefined) return [attribute(target, literal(valueAt(kept, 'target') ?? '', ['target'], set()))];
  const attributes = attributesFor(type, text.split('\n'));
  if (!attributes) return [note(`One resource cannot hold these ${type} answers. Remove all but one in the zone.`)];
  const needless = NOW_IN_TARGET.get(type)?.map((name) => nameOf(name));
  return [
    ...[...attributes].map(([name, value]) =>
      Array.isArray(value)
        ? attribute(target, list(value))
        : attribute(nameOf(name), /^(0|[1-9]\d{0,8})$/.test(value) && name !== 'salt' ? Number(value) : value),
    ),
    ...(needless ? [hint(`Remove ${needless.join(', ')} where set: each target has its own.`, ...needless)] : []),
  ];
}
