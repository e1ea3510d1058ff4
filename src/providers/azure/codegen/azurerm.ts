// Where azurerm, and the Pulumi provider that wraps it, spell a value otherwise than the normal form.

import { siteOf } from '../../../core/codegen/address.ts';
import type { Keeping } from '../../../core/codegen/keeping.ts';
import type { Dialect, Slot } from '../../../core/codegen/members.ts';
import { type Attribute, type Expression, list, type Member, note } from '../../../core/codegen/syntax.ts';
import { own } from '../../../core/value/json.ts';
import { isSet, keysAt, type Scalar, valueAt } from '../../../core/value/value.ts';
import type { Row } from '../fields/rows.ts';
import { type ArmId, parseId, referent } from '../ids.ts';
import { idOf, pathInState } from '../kinds/declared.ts';
import { ASSOCIATION, AZURERM, OVERLAY } from '../kinds/index.ts';

/** Required, although it may be empty. */
const REDIRECT_HOST = 'destination_hostname';

const CUSTOM_RULE: Readonly<Record<string, Scalar>> = {
  enabled: true,
  rate_limit_duration_in_minutes: 1,
  rate_limit_threshold: 10,
};

export function azurermDialect(keeping: Keeping): Dialect {
  return {
    isWritten: ({ name, field, value }) => {
      if (name.startsWith('unmapped_') || (field as Row).isArmOnly) return undefined;
      // Zero is a value, and so is false where the default is true.
      const isValue = typeof value === 'number' || (value === false && (field as Row).fallback === true);
      return isValue || name === REDIRECT_HOST || value === 'Disabled' || undefined;
    },
    defaultOf: ({ name, path }) =>
      path[0] === 'custom_rule' && path.length === 3 ? own(CUSTOM_RULE, name) : undefined,
    respell: (written, slot) => respell(written, slot, keeping),
  };
}

function respell(written: Attribute, { name, path, field, value }: Slot, keeping: Keeping): Member {
  const { resource, differences } = keeping;
  const isPulumi = siteOf(resource).tool === 'pulumi';
  const owner = idOf(resource);
  const { refersTo, isArmOnly } = field as Row;
  const as = (spelling: Expression): Attribute => ({ ...written, value: spelling });

  if (name.startsWith('unmapped_'))
    return note(`azurerm has no block for ${keysAt(value).join(', ')}. Declare this rule with azapi to keep it.`);
  if (isArmOnly) return note(`azurerm has no attribute for ${name}. Declare this object with azapi to keep it.`);
  if (value === '' && name !== REDIRECT_HOST) return isPulumi ? note(`Remove ${written.name}.`) : as(null);
  if (resource.kind === ASSOCIATION && isSet(value)) {
    // Its differences name a route, and its members are whole ids.
    const gone = differences.map(({ state }) => String(state).toLowerCase());
    const routes = value.members.flatMap((id) => parseId(id) ?? []).filter((route) => !gone.includes(route.name));
    return { ...as(list(routes.map((route) => referenceTo(route, keeping)))), remark: undefined };
  }
  if (refersTo && owner) {
    const refer = (short: string): Expression => referenceTo(referent(owner, refersTo, short), keeping);
    if (isSet(value)) return as(list(value.members.map(refer)));
    if (typeof value === 'string') return as(refer(value));
  }
  if (typeof value === 'string' && path[0] === 'identity') return as(value.replace(',', ', '));
  if (typeof value === 'string' && name === 'key_vault_certificate_id')
    return as(value.replace(/^([^/]+)/, 'https://$1.vault.azure.net/certificates'));
  if (name === 'minimum_version' && valueAt(resource.fields, 'tls', 'cipher_suite') === undefined)
    return { ...written, name: keeping.nameOf('minimum_tls_version') };
  if (isPulumi && name === 'customer_certificate') return as(list([written.value]));
  if (isPulumi && isSet(value) && field.type === 'set' && field.separator) return as(value.members.join(','));
  return written;
}

/** The resource that manages it, where the same module has one. Otherwise its id. */
function referenceTo(id: ArmId, { resource, neighbours }: Keeping): Expression {
  const target = neighbours.find(
    (other) =>
      other.type.startsWith(AZURERM) &&
      ![ASSOCIATION, OVERLAY].includes(other.kind) &&
      other.stateName === resource.stateName &&
      idOf(other)?.key === id.key,
  );
  const site = target && siteOf(target);
  const isInReach = site?.module === siteOf(resource).module && /^[\w-]+$/.test(site.name);
  // A key with escapes in it would have to be parsed as HCL.
  if (!site || !isInReach || /[\\$%]/.test(site.key ?? '')) return pathInState(id, neighbours);
  const key = site.key?.startsWith('"') ? site.key.slice(1, -1) : site.key && Number(site.key);
  return { kind: 'reference', type: site.type, name: site.name, key };
}
