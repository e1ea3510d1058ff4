import { isObject, type JsonObject } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, numberAt, textAt, valueAt } from '../../../core/value/value.ts';
import { defineKinds, pulumiToken, type ResourceKind } from '../../kit/kinds.ts';
import * as tables from '../fields/tables.ts';
import { networkNamed, withPrefix } from '../ids.ts';
import * as plain from '../read/plain.ts';
import { behaviorsIn } from '../tree/nodes.ts';
import { NOT_LIVE } from './not-live.ts';

const pulumi = (name: string): string[] => [pulumiToken('akamai:index', name), pulumiToken('akamai:properties', name)];

function prefixed(prefix: string): ResourceKind['id'] {
  return (attribute) => withPrefix(prefix, attribute('id'));
}

/** For what a property or include has once on each network. `owner` is the attribute that names it. */
function perNetwork(prefix: string, owner: string): Pick<ResourceKind, 'id' | 'service'> {
  return {
    id: (attribute) =>
      attribute(owner) && `${withPrefix(prefix, attribute(owner))}:${networkNamed(attribute('network'))}`,
    service: ({ id }) => id.split(':')[0],
  };
}

export const AKAMAI_KINDS = defineKinds(
  {
    property: {
      noun: 'property',
      types: { akamai_property: pulumi('Property') },
      fields: tables.PROPERTY,
      id: prefixed('prp'),
      isFirst: true,
      uses: usedBy,
      fromState: (attributes) =>
        attributes.property_id ? { attributes: { ...attributes, is_bootstrapped: true } } : {},
      notLive: [
        { attributes: ['hostnames.edge_hostname_id'], reason: 'It follows from `cname_to`, which is compared.' },
        { attributes: ['hostnames.cname_type'], reason: 'The API allows one value only.' },
      ],
      deletion: { rules: ['akamai/property-destroyed'] },
      // Without a network the provider reads the latest version, which may be someone's draft.
      importId: ({ id, serving }) => (!id.startsWith('prp_') ? undefined : serving === 'yes' ? `${id},PRODUCTION` : id),
    },
    activation: {
      noun: 'activation',
      types: { akamai_property_activation: pulumi('PropertyActivation') },
      fields: tables.PROPERTY_ACTIVATION,
      ...perNetwork('prp', 'property_id'),
      deletion: { rules: ['akamai/activation-destroyed'] },
    },
    include: {
      noun: 'include',
      types: { akamai_property_include: pulumi('PropertyInclude') },
      fields: tables.INCLUDE,
      id: prefixed('inc'),
      isFirst: true,
      deletion: { rules: ['akamai/property-destroyed'] },
      importId: ({ id, fullId = id }) => (id.startsWith('inc_') ? fullId : undefined),
    },
    'include-activation': {
      kind: 'activation',
      noun: 'activation',
      types: { akamai_property_include_activation: pulumi('PropertyIncludeActivation') },
      fields: tables.INCLUDE_ACTIVATION,
      ...perNetwork('inc', 'include_id'),
      deletion: { rules: ['akamai/activation-destroyed'] },
    },
    'hostname-bucket': {
      noun: 'hostname bucket',
      types: { akamai_property_hostname_bucket: pulumi('PropertyHostnameBucket') },
      fields: tables.HOSTNAME_BUCKET,
      plain: plain.HOSTNAME_BUCKET,
      // Its hostnames are a map, whose keys must not be renamed as a block's would be.
      pulumiFields: { ...tables.HOSTNAME_BUCKET, hostnames: { type: 'map' } },
      ...perNetwork('prp', 'property_id'),
      fromState: (attributes) => ({ attributes: { ...attributes, hostnames: bucketEntries(attributes.hostnames) } }),
      notLive: [
        {
          attributes: ['hostnames.cname_to', 'hostnames.cnameTo', 'hostname_count'],
          reason: 'It follows from the hostnames and their edge hostnames, which are compared.',
        },
      ],
      deletion: { rules: ['akamai/hostname-removed'] },
    },
    'edge-hostname': {
      noun: 'edge hostname',
      types: { akamai_edge_hostname: pulumi('EdgeHostName') },
      fields: tables.EDGE_HOSTNAME,
      plain: plain.EDGE_HOSTNAME,
      id: prefixed('ehn'),
      service: ({ id, fields }, userOf) => userOf(id) ?? userOf(textAt(fields, 'edge_hostname')),
      fromState: (attributes) => ({ attributes: { ...attributes, use_cases: tables.useCases(attributes.use_cases) } }),
      notLive: [
        {
          attributes: ['product_id'],
          reason:
            'It is sent once, to make the edge hostname. The provider never reads it back, so state is no record of it.',
        },
        { attributes: ['status_update_email*'], reason: 'It says whom to tell about one request.' },
      ],
      deletion: { rules: ['akamai/edge-hostname-in-use'] },
    },
    'cp-code': {
      noun: 'CP code',
      types: { akamai_cp_code: pulumi('CpCode') },
      fields: tables.CP_CODE,
      plain: plain.CP_CODE,
      id: prefixed('cpc'),
      service: ({ id }, userOf) => userOf(id),
      deletion: { harmless: 'Akamai cannot delete a CP code, so it only leaves state.' },
    },
  },
  { notLive: NOT_LIVE },
);

/** Its edge hostnames and CP codes. */
function usedBy({ fields }: Resource): string[] {
  const behaviors = behaviorsIn(valueAt(fields, 'rules'));
  return [
    ...keysAt(fields, 'hostnames').flatMap((name) => textAt(fields, 'hostnames', name, 'cname_to') || []),
    ...behaviors.filter(({ name }) => name === 'cpCode').map(({ value }) => `cpc_${numberAt(value, 'value', 'id')}`),
  ];
}

function bucketEntries(hostnames: unknown): unknown {
  if (!isObject(hostnames) || !Object.values(hostnames).every(isObject)) return hostnames;
  return Object.entries(hostnames).map(([cname_from, entry]) => {
    const { certProvisioningType, edgeHostnameId, ...rest } = isObject(entry) ? entry : ({} as JsonObject);
    return { cert_provisioning_type: certProvisioningType, edge_hostname_id: edgeHostnameId, ...rest, cname_from };
  });
}
