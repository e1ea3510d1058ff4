import { own } from '../../../core/value/json.ts';
import type { BridgedType } from '../../provider.ts';
import { SHAPES } from '../fields/layouts.ts';
import { RULE_EITHER } from '../fields/rules.ts';
import type { Kind } from '../ids.ts';
import { ASSOCIATION_FIELDS, AZURERM, kindOfType, NATIVE } from './index.ts';
import { nativeNames } from './native-names.ts';

const NATIVE_KINDS: Readonly<Record<string, Kind>> = {
  'cdn:Profile': 'profile',
  'cdn:AFDEndpoint': 'endpoint',
  'cdn:AFDOriginGroup': 'origin-group',
  'cdn:AFDOrigin': 'origin',
  'cdn:Route': 'route',
  'cdn:AFDCustomDomain': 'custom-domain',
  'cdn:RuleSet': 'rule-set',
  'cdn:Rule': 'rule',
  'cdn:SecurityPolicy': 'security-policy',
  'cdn:Secret': 'secret',
  'frontdoor:Policy': 'firewall-policy',
  'network:Policy': 'firewall-policy',
};

export function bridged(token: string): BridgedType | undefined {
  const classic = /^azure:cdn\/frontdoor\w+:Frontdoor(\w+)$/.exec(token)?.[1];
  if (classic) return fromClassic(classic.replace(/\B[A-Z]/g, '_$&').toLowerCase());
  const [, module, name] = /^azure-native:(\w+)(?:\/v\w+)?:(\w+)$/.exec(token) ?? [];
  const kind = own(NATIVE_KINDS, `${module}:${name}`);
  return kind && { type: NATIVE + kind, table: nativeNames(kind) };
}

function fromClassic(suffix: string): BridgedType | undefined {
  const type = AZURERM + suffix;
  if (suffix === 'custom_domain_association') return { type, table: ASSOCIATION_FIELDS };
  if (suffix === 'route_disable_link_to_default_domain') return { type, table: {} };
  if (suffix === 'batch_rule_set') return { type, table: SHAPES['batch-rule-set'].fields };
  const kind = kindOfType(suffix);
  return kind && { type, table: (kind === 'rule' ? RULE_EITHER : SHAPES[kind]).fields };
}
