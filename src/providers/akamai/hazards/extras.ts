// The TLS settings of a property's hostnames, which no scan compares and a rule goes by.

import { block, collection, type FieldTable, set, text } from '../../../core/fields.ts';
import type { PlanRules } from '../../provider.ts';
import { bridged, recognise } from '../recognise.ts';

const TYPE = 'akamai_property';

const TABLE: FieldTable = {
  name: text(),
  hostnames: collection(
    { mtls: block({ ca_set_id: text() }), tls_configuration: block({ disallowed_tls_versions: set() }) },
    { key: (element) => String(element.cname_from).toLowerCase() },
  ),
};

export const EXTRAS: PlanRules['extras'] = {
  recognise: (instance) => {
    const property = instance.type === TYPE ? recognise(instance) : undefined;
    return property && { ...property, table: TABLE };
  },
  bridged: (token) => (bridged(token)?.type === TYPE ? { type: TYPE, table: TABLE } : undefined),
};
