// Where Akamai's Terraform and Pulumi code is not what the tables suggest.

import type { Edit, Keeping } from '../../../core/codegen/keeping.ts';
import { type Dialect, membersFor } from '../../../core/codegen/members.ts';
import {
  type Attribute,
  attribute,
  type Expression,
  isNote,
  list,
  type Member,
  mapping,
  note,
  partial,
} from '../../../core/codegen/syntax.ts';
import { own } from '../../../core/value/json.ts';
import { isSet } from '../../../core/value/value.ts';
import { codeChangesWith } from '../../kit/codegen/code-changes.ts';
import { withPrefix } from '../ids.ts';
import { AKAMAI_KINDS } from '../kinds/table.ts';
import { changedRules, parsed } from './rules.ts';

const PREFIXES: Readonly<Record<string, string>> = { group_id: 'grp', product_id: 'prd', edge_hostname_id: 'ehn' };

const IN_A_FILE =
  'If the rules are kept in a JSON file, put the rule there without the comments. Such a file has no variables, and does not double the $ or % before a brace.';
const ONLY_ACTIVATED =
  'This state activates a version and does not hold its content. Set version to the one that is served.';

export const codeChanges = codeChangesWith(keepLive, AKAMAI_KINDS);

export function keepLive(keeping: Keeping): Edit[] {
  const { resource, differences } = keeping;
  if (resource.kind === 'activation') return [{ resource, members: [note(ONLY_ACTIVATED)] }];
  const warnings = differences.some(({ path }) => path[0] === 'rules') ? [IN_A_FILE] : [];
  return [{ resource, members: membersFor(keeping, dialectOf(keeping)), warnings }];
}

function dialectOf(keeping: Keeping): Dialect {
  const { resource } = keeping;
  return {
    tree: ({ path, value }, differences) => changedRules(value, path, differences, keeping),
    respell: (written, { name, value }) => {
      const prefix = own(PREFIXES, name);
      if (prefix && typeof value === 'string') return { ...written, value: withPrefix(prefix, value) };
      if (name === 'use_cases' && isSet(value))
        return attribute(written.name, { kind: 'json', document: list(value.members.map(parsed)) });
      return name === 'hostnames' && resource.kind === 'hostname-bucket' ? byHostname(written) : written;
    },
  };
}

/** A bucket has a map where a property has blocks. Each element starts with its key. */
function byHostname({ name, value }: Attribute): Attribute {
  const elements = typeof value === 'object' && value?.kind === 'list' ? value.items : [];
  return attribute(name, partial(mapping(elements.flatMap((element) => (isNote(element) ? element : keyed(element))))));
}

function keyed(element: Expression): Member[] {
  if (typeof element !== 'object' || element?.kind !== 'mapping') return [];
  const [key, ...members] = element.members;
  return key?.kind === 'attribute' ? [attribute(String(key.value), { ...element, members })] : [];
}
