import { camelCase, capitalised, quoted } from '../../../core/text/words.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isSecret, keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import type { Family } from '../../kit/family.ts';
import { type Deletion, pulumiToken, type ResourceKind } from '../../kit/kinds.ts';
import { WAF_DISABLED } from '../hazards/safeguards.ts';
import { type CollectionName, splitId, Workspace } from './api.ts';
import * as tables from './fields.ts';
import { compareWorkspace } from './findings.ts';
import { Alert, List, Redaction, Signal, Threshold, VirtualPatch, type WafObject, wafObject } from './read.ts';
import * as write from './repair.ts';
import { compareRule } from './rules/compare.ts';
import { layOutRule, Rule, withSecretsMarked } from './rules/layout.ts';
import { writeRule } from './rules/repair.ts';

export interface WafKind extends ResourceKind {
  collection: CollectionName;
  isInWorkspace?: boolean;
  /** Whether an item of its collection is of this kind, and someone's own. Left out, all are. */
  isOne?(item: JsonObject): boolean;
}

/** `type` is the Terraform type after `fastly_ngwaf_`. */
function row<T extends JsonObject>(type: string, noun: string, deletion: Deletion, object: WafObject<T>): WafKind {
  const { collection, fields } = object;
  const token = pulumiToken('fastly:index', capitalised(camelCase(`ngwaf_${type}`)));
  const label = (resource: Resource): string => `${noun} ${quoted(nameOf(resource) ?? resource.address)}`;
  const plain = wafObject({ ...object, write: { ...object.write, label } });
  return { noun, types: { [`fastly_ngwaf_${type}`]: [token] }, collection, fields, deletion, plain };
}

function inWorkspace(kind: WafKind, idAttribute = 'id'): WafKind {
  const parts = ['workspace_id', idAttribute];
  return {
    ...kind,
    isInWorkspace: true,
    fields: { ...kind.fields, ...tables.IN_WORKSPACE },
    id: (attribute) => (parts.every(attribute) ? parts.map(attribute).join('/') : ''),
    service: ({ id }) => splitId(id).workspace,
    notLive: [
      ...(kind.notLive ?? []),
      { attributes: parts.filter((name) => name !== 'id'), reason: 'It says which object this is.' },
    ],
  };
}

/** A rule has no name but its description. */
function nameOf({ fields }: Resource): string | undefined {
  const name = valueAt(fields, 'name') ?? valueAt(fields, 'description');
  return (!isSecret(name) && textAt(name)) || undefined;
}

function rule(type: string, noun: string, fields: FieldTable): WafKind {
  const effect = 'The requests that it blocks get through, and those that it allows may be blocked.';
  return {
    ...row(
      type,
      noun,
      { severity: 'high', effect },
      {
        collection: 'rules',
        fields,
        schema: Rule,
        layOut: layOutRule,
        compare: (resource, live, mask) => compareRule(fields, resource, live, mask),
        write: writeRule(fields),
        whenMissing:
          'The provider fails on a rule that is gone. Remove it from state, and then run an apply to make it again.',
      },
    ),
    fromState: (attributes) => ({ attributes: withSecretsMarked(attributes) }),
  };
}

function list(type: string, noun: string): WafKind {
  const effect = 'The rules that use it lose its entries.';
  const object = { collection: 'lists', fields: tables.LIST, schema: List, write: write.WRITE_LIST } as const;
  return row(type, noun, { severity: 'high', effect }, object);
}

function signal(type: string, noun: string, fields: FieldTable): WafKind {
  return {
    ...row(
      type,
      noun,
      { severity: 'medium', effect: 'The rules and thresholds that use it no longer match.' },
      {
        collection: 'signals',
        fields,
        schema: Signal,
        layOut: (answer) => ({ ...answer, applies_to: answer.scope.applies_to }),
        write: write.WRITE_SIGNAL,
      },
    ),
    notLive: [{ attributes: ['reference_id'], reason: 'Fastly derives it from the name.' }],
  };
}

function alert(integration: tables.Integration): WafKind {
  const { name, label } = integration;
  return {
    ...row(
      `alert_${name}_integration`,
      `${label} integration`,
      { severity: 'medium', effect: "The workspace's alerts no longer go there." },
      {
        collection: 'alerts',
        fields: tables.alertFields(integration),
        schema: Alert,
        layOut: (answer) => ({ ...answer.config, ...answer }),
        write: write.writeAlert(integration),
      },
    ),
    isOne: ({ type }) => type === name.replace('_', ''),
  };
}

const workspace = row(
  'workspace',
  'WAF workspace',
  { rules: [WAF_DISABLED] },
  {
    collection: 'workspaces',
    fields: tables.WORKSPACE,
    schema: Workspace,
    layOut: (answer) => ({ ...answer, attack_signal_thresholds: answer.attack_signal_thresholds ?? {} }),
    compare: compareWorkspace,
    write: write.WRITE_WORKSPACE,
    // One list has the mode of every workspace.
    isReadEveryScan: true,
  },
);

const threshold = row(
  'thresholds',
  'WAF threshold',
  { severity: 'high', effect: 'The clients that pass it are no longer flagged or blocked.' },
  { collection: 'thresholds', fields: tables.THRESHOLD, schema: Threshold, write: write.WRITE_THRESHOLD },
);

const redaction = row(
  'redaction',
  'WAF redaction',
  { severity: 'high', effect: 'The field that it hides is sent to Fastly in clear.' },
  { collection: 'redactions', fields: tables.REDACTION, schema: Redaction, write: write.WRITE_REDACTION },
);

const virtualPatch = row(
  'virtual_patches',
  'virtual patch',
  { severity: 'high', effect: 'The patch is switched off, so attacks on that flaw get through.' },
  {
    collection: 'virtual-patches',
    fields: tables.VIRTUAL_PATCH,
    schema: VirtualPatch,
    write: write.WRITE_VIRTUAL_PATCH,
  },
);

const appliesTo: WafKind['appliesTo'] = ({ fields }) => ({ kind: 'waf-workspace', ids: keysAt(fields, 'applies_to') });

export const KINDS: Readonly<Record<string, WafKind>> = {
  'waf-workspace': { ...workspace, isFirst: true },
  'waf-rule': inWorkspace(rule('workspace_rule', 'WAF rule', tables.WORKSPACE_RULE)),
  'waf-list': inWorkspace(list('workspace_list', 'WAF list')),
  'waf-signal': inWorkspace(signal('workspace_signal', 'WAF signal', tables.SIGNAL)),
  'waf-threshold': inWorkspace(threshold),
  'waf-redaction': inWorkspace(redaction),
  // Every workspace lists every patch, used or not.
  'waf-virtual-patch': { ...inWorkspace(virtualPatch, 'virtual_patch_id'), isOne: ({ enabled }) => enabled === true },
  ...Object.fromEntries(
    tables.INTEGRATIONS.map((one) => [`waf-${one.name.replace('_', '-')}-alert`, inWorkspace(alert(one))]),
  ),
  'waf-account-rule': { ...rule('account_rule', 'WAF account rule', tables.ACCOUNT_RULE), appliesTo },
  'waf-account-list': {
    ...list('account_list', 'WAF account list'),
    notLive: [{ attributes: ['applies_to', 'applies_tos'], reason: "It is the provider's own bookkeeping." }],
  },
  'waf-account-signal': { ...signal('account_signal', 'WAF account signal', tables.ACCOUNT_SIGNAL), appliesTo },
};

export const describe: NonNullable<Family['describe']> = ({ id, resources: [first] }) => {
  // What a workspace holds can be in a state without it.
  const kind = first?.id === id ? KINDS[first.kind] : undefined;
  return {
    name: kind && first ? (nameOf(first) ?? id) : `Workspace ${id}`,
    kind: (kind ?? workspace).noun,
    hostnames: [],
  };
};
