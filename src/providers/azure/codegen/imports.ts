import type { Importable } from '../../../core/codegen/keeping.ts';
import type { Unmanaged } from '../../../core/diff/report.ts';
import { camelCase } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isSameText, type Kind, parseId } from '../ids.ts';
import { AZURERM } from '../kinds/index.ts';
import { NATIVE } from '../kinds/native-names.ts';
import { spelled } from './spelling.ts';

const NATIVE_CLASSES: Record<Kind, string> = {
  profile: 'cdn:Profile',
  endpoint: 'cdn:AFDEndpoint',
  'origin-group': 'cdn:AFDOriginGroup',
  origin: 'cdn:AFDOrigin',
  route: 'cdn:Route',
  'custom-domain': 'cdn:AFDCustomDomain',
  'rule-set': 'cdn:RuleSet',
  rule: 'cdn:Rule',
  'security-policy': 'cdn:SecurityPolicy',
  secret: 'cdn:Secret',
  'firewall-policy': 'frontdoor:Policy',
};

export function importable(object: Unmanaged, neighbours: readonly Resource[]): Importable | undefined {
  // A child's id is in lower case, and its name is not.
  const id = parseId(
    object.fullId ?? object.id.replace(/[^/]+$/, (name) => (isSameText(name, object.name) ? object.name : name)),
  );
  if (!id) return undefined;
  const suffix = id.kind.replaceAll('-', '_');
  const classic = camelCase(`_${suffix}`);
  const isNative = neighbours.some(({ type }) => type.startsWith(NATIVE));
  return {
    type: AZURERM + suffix,
    token: isNative ? NATIVE + NATIVE_CLASSES[id.kind] : `azure:cdn/frontdoor${classic}:Frontdoor${classic}`,
    id: spelled(id, neighbours),
  };
}
