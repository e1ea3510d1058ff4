// Attributes that no scan compares, and that a rule goes by.

import { bool, type FieldTable, inSomeReleases, text } from '../../../core/value/fields.ts';
import { defineKinds, pulumiToken, type ResourceKind } from '../../kit/kinds.ts';

/** `names` has each Terraform type without its prefix, and its name in Pulumi's tokens. */
function row(noun: string, names: Record<string, string>, fields: FieldTable): ResourceKind {
  const types = Object.entries(names).map(([type, name]) => [`fastly_${type}`, [pulumiToken('fastly:index', name)]]);
  return { noun, fields, types: Object.fromEntries(types) };
}

const SERVICES = { service_vcl: 'ServiceVcl', service_v1: 'Servicev1', service_compute: 'ServiceCompute' };

export const EXTRAS = defineKinds({
  service: row('service', SERVICES, { reuse: inSomeReleases(bool()) }),
  workspace: row('workspace', { ngwaf_workspace: 'NgwafWorkspace' }, { name: text(), mode: text() }),
});
