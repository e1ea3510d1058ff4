import type { Unmanaged } from '../../../core/diff/report.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { textAt } from '../../../core/value/value.ts';
import { defineKinds, pulumiToken, type ResourceKind } from '../../kit/kinds.ts';
import { layoutOf, SHAPES } from '../fields/layouts.ts';
import { FIREWALL_ID } from '../fields/protection.ts';
import { RULE_EITHER } from '../fields/rules.ts';
import { type ArmId, BUILD_ORDER, isSameText, KINDS, type Kind, parseId, rootOf } from '../ids.ts';
import { idOf, pathInState } from './declared.ts';
import {
  ASSOCIATION,
  ASSOCIATION_FIELDS,
  AZURERM,
  fromAzurerm,
  fromDisabledLink,
  OVERLAY,
  recognise,
} from './index.ts';
import { bridgedNative, NATIVE, nativeToken } from './native-names.ts';
import { NOT_LIVE } from './not-live.ts';

const IN_USE = 'azure/deleted-while-referenced';

/** The rules that judge the deletion of each. One that is not here does nothing until something refers to it. */
const ON_DELETION: Partial<Record<Kind, [string, ...string[]]>> = {
  profile: ['azure/profile-destroyed'],
  endpoint: ['azure/endpoint-destroyed', IN_USE],
  route: ['azure/domain-unrouted', 'azure/endpoint-silenced'],
  origin: ['azure/no-enabled-origin'],
  rule: ['azure/https-redirect-removed', 'azure/security-header-removed'],
  'security-policy': ['azure/domain-without-waf'],
};

/** The rows have azurerm's types. Those of azapi and azure-native hold ARM's own objects, of any kind. */
export const AZURE_KINDS = defineKinds(
  {
    ...Object.fromEntries(BUILD_ORDER.map((kind) => [kind, armObject(kind)])),
    rule: { ...armObject('rule'), pulumiFields: RULE_EITHER.fields },
    'firewall-policy': { ...armObject('firewall-policy'), isShared: true },
    'security-policy': {
      ...armObject('security-policy'),
      reliesOn: ({ fields }) => [parseId(textAt(fields, ...FIREWALL_ID) ?? '')?.key ?? []].flat(),
    },
    'batch-rule-set': {
      ...armObject('rule-set'),
      kind: 'rule-set',
      types: azurerm('batch-rule-set'),
      fields: SHAPES['batch-rule-set'].fields,
    },
    [ASSOCIATION]: {
      noun: 'domain association',
      types: azurerm('custom-domain-association'),
      fields: ASSOCIATION_FIELDS,
      id: (attribute) => attribute('id').toLowerCase(),
      service,
      deletion: { rules: ['azure/association-side-effects'] },
    },
    [OVERLAY]: {
      noun: 'overlay',
      types: azurerm('route-disable-link-to-default-domain'),
      fields: {},
      fieldsOf,
      fromState: fromDisabledLink,
      service,
      deletion: { rules: ['azure/default-domain-exposed'] },
    },
  },
  { notLive: NOT_LIVE, recognise, bridged: bridgedNative },
);

function armObject(kind: Kind): ResourceKind {
  return {
    noun: KINDS[kind].noun,
    types: azurerm(kind),
    fields: SHAPES[kind].fields,
    fieldsOf,
    fromState: (attributes) => fromAzurerm(kind, attributes),
    service,
    deletion: { rules: ON_DELETION[kind] ?? [IN_USE] },
    importId: (object, neighbours) => {
      const id = idOfUnmanaged(object);
      return id?.kind === kind ? pathInState(id, neighbours) : undefined;
    },
    importToken: (neighbours) =>
      neighbours.some(({ type }) => type.startsWith(NATIVE)) ? nativeToken(kind) : undefined,
  };
}

/** A child's id is in lower case, and its name is not. */
function idOfUnmanaged({ id, fullId, name }: Unmanaged): ArmId | undefined {
  return parseId(fullId ?? id.replace(/[^/]+$/, (last) => (isSameText(last, name) ? name : last)));
}

function azurerm(name: string): ResourceKind['types'] {
  const inPulumi = `frontdoor-${name}`.replace(/(?:^|-)(\w)/g, (_, initial: string) => initial.toUpperCase());
  return { [AZURERM + name.replaceAll('-', '_')]: [pulumiToken('azure:cdn', inPulumi)] };
}

function service(resource: Resource): string {
  const id = idOf(resource);
  return id ? rootOf(id).key : resource.address;
}

function fieldsOf(resource: Resource): FieldTable | undefined {
  const kind = idOf(resource)?.kind ?? BUILD_ORDER.find((one) => one === resource.kind);
  return kind && SHAPES[layoutOf(kind, resource.fields.entries)].fields;
}
