// Front Door's code, in whichever of azurerm, azapi and Pulumi's two providers declares the object.

import { type Edit, type Keeping, withSide } from '../../../core/codegen/keeping.ts';
import { withListed } from '../../../core/codegen/listed.ts';
import { membersFor } from '../../../core/codegen/members.ts';
import { groupBy } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import { own } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { group, valueAt } from '../../../core/value/value.ts';
import { codeChangesWith } from '../../kit/codegen/code-changes.ts';
import { idOf } from '../kinds/declared.ts';
import { OVERLAY } from '../kinds/index.ts';
import { NATIVE } from '../kinds/native-names.ts';
import { AZURE_KINDS } from '../kinds/table.ts';
import { armEdit } from './arm.ts';
import { azurermDialect } from './azurerm.ts';

export const codeChanges = codeChangesWith(keepLive, AZURE_KINDS);

export function keepLive(keeping: Keeping): Edit[] {
  const { resource, neighbours, differences } = keeping;
  const overlays = neighbours.filter(
    (other) => other.kind === OVERLAY && other !== resource && idOf(other)?.key === idOf(resource)?.key,
  );
  // An overlay has the last word on what it sets, so that is where the change has to go.
  const setterOf = (difference: Difference): Resource =>
    overlays.findLast((overlay) => isSetBy(overlay, difference, keeping.table)) ?? resource;

  return [...groupBy(differences, (difference) => setterOf(difference).key).values()].map((share) => {
    const setter = share[0] ? setterOf(share[0]) : resource;
    const fields = group([...Object.entries(keeping.kept.entries), ...Object.entries(setter.fields.entries)]);
    const kept = setter === resource ? keeping.kept : withSide(fields, share, 'live');
    return editOf({ ...keeping, resource: setter, differences: share, kept });
  });
}

function editOf(keeping: Keeping): Edit {
  const { resource } = keeping;
  if (resource.type.startsWith('azapi_') || resource.type.startsWith(NATIVE)) return armEdit(keeping);
  // azurerm's one overlay does nothing but switch the default domain off.
  if (resource.kind === OVERLAY) return { resource };
  return { resource, members: membersFor(withListed(keeping), azurermDialect(keeping)) };
}

/** A block or a map is laid over key by key, and a set or a list as a whole. */
function isSetBy({ fields }: Resource, { path: [name = '', key = ''] }: Difference, table: FieldTable): boolean {
  const isMerged = key !== '' && ['block', 'map'].includes(own(table, name)?.type ?? '');
  return (isMerged ? valueAt(fields, name, key) : valueAt(fields, name)) !== undefined;
}
