// One version of a configuration, masked, and cut into the parts that the provider's resources stand for.

import { Failure } from '../../../core/failure.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { type JsonObject, own } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, keysAt, type Value, valueAt } from '../../../core/value/value.ts';
import type { AppsecClient } from './client.ts';
import { partId, policyIn, unitId } from './ids.ts';
import { type Kind, SWITCHES, tableOf } from './kinds.ts';
import { type Export, type IpGeo, Mode, type Policy, PolicyHostnames } from './schemas.ts';

export interface Ref {
  kind: string;
  id: string;
}

export interface Part extends Ref {
  fields: Group;
}

export interface Content {
  version: number;
  createdBy?: string;
  parts: ReadonlyMap<string, Part>;
  /** The kinds, each with a policy, whose actions the export gives. It lists none whose action is `none`. */
  reported: ReadonlySet<string>;
  /** The kinds of which the export has one with no id. */
  unidentified: ReadonlySet<string>;
  /** They belong to no version, but an export names them. */
  customRules: { id: string; name?: string }[];
}

type RawPart = [Kind, id: string, JsonObject];

export const keyOf = ({ kind, id }: Ref): string => `${kind} ${id}`;

/** What an export leaves out, and so is read for each policy whose state has it. */
export const READ_APART = {
  'appsec-waf-mode': { setting: 'mode', schema: Mode },
  'appsec-policy-hostnames': { setting: 'wap-selected-hostnames', schema: PolicyHostnames },
};

/** Of an export: what is cut into parts, describes the version, or moves by itself. */
const NO_SETTINGS = new Set([
  ...['selectedHosts', 'securityPolicies', 'ratePolicies', 'matchTargets', 'customRules', 'configId', 'configName'],
  ...['version', 'versionNotes', 'basedOn', 'createdBy', 'staging', 'production', 'targetProduct'],
  ...['selectableHosts', 'errorHosts', 'rulesets', 'ruleSets'],
]);

const NO_ACTION: Readonly<Record<string, Group>> = {
  'appsec-attack-group': group(Object.entries({ attack_group_action: 'none', condition_exception: group([]) })),
  'appsec-rule': group(Object.entries({ rule_action: 'none', condition_exception: group([]) })),
  'appsec-rate-action': group(Object.entries({ ipv4_action: 'none', ipv6_action: 'none' })),
};

export async function readContent(
  client: AppsecClient,
  { config, version, apart }: { config: number; version: number; apart: readonly Ref[] },
  mask: Mask,
): Promise<Content> {
  const exported = await client.export(config, version);
  const policies = new Set(exported.securityPolicies.map(({ id }) => id));
  const further = apart.flatMap(({ kind, id }) => {
    const call = own<{ setting: string; schema: typeof Mode | typeof PolicyHostnames }>(READ_APART, kind);
    if (!call || !policies.has(policyIn(id))) return [];
    const reading = client.ofPolicy<JsonObject>(config, version, policyIn(id), call.setting, call.schema);
    return reading.then((values): RawPart => [kind as Kind, id, values]);
  });
  return contentOf(config, exported, mask, await Promise.all(further));
}

export function contentOf(config: number, exported: Export, mask: Mask, further: readonly RawPart[] = []): Content {
  const { version, createdBy, selectedHosts, securityPolicies, ratePolicies, customRules } = exported;
  const targets = [...exported.matchTargets.websiteTargets, ...exported.matchTargets.apiTargets];
  const targetOrder = targets
    .toSorted((a, b) => (a.sequence ?? 0) - (b.sequence ?? 0))
    .map(({ id, targetId = id }) => targetId);
  const settings = Object.fromEntries(Object.entries(exported).filter(([key]) => !NO_SETTINGS.has(key)));
  const idOf = (number: number | undefined): string => (number ? partId(config, number) : '');
  const raw: RawPart[] = [
    ['appsec-configuration', unitId(config), { selectedHosts }],
    ['appsec-other', unitId(config), { settings: { ...settings, [TARGET_ORDER]: targetOrder.join(', ') } }],
    ...targets.map((one): RawPart => ['appsec-match-target', idOf(one.targetId || one.id), { match_target: one }]),
    ...ratePolicies.map((one): RawPart => ['appsec-rate-policy', idOf(one.id), { rate_policy: one }]),
    ...securityPolicies.flatMap((policy) => partsOfPolicy(partId(config, policy.id), policy)),
    ...further,
  ];
  const parts = raw
    .filter(([, id]) => id)
    .map(([kind, id, values]) => ({ kind, id, fields: normalise(tableOf(kind), values, { side: 'live', mask }) }));
  return {
    version,
    createdBy,
    parts: new Map(parts.map((part) => [keyOf(part), part])),
    reported: new Set(securityPolicies.flatMap((one) => reportedIn(one).map((kind) => keyOf({ kind, id: one.id })))),
    unidentified: new Set(raw.filter(([, id]) => !id).map(([kind]) => kind)),
    customRules: customRules.map(({ id, name }) => ({ id: idOf(id), name })),
  };
}

export const TARGET_ORDER = 'matchTargetOrder';

function partsOfPolicy(id: string, policy: Policy): RawPart[] {
  const { id: _, name, securityControls = {}, webApplicationFirewall = {}, ...rest } = policy;
  const { ratePolicyActions = [], ipGeoFirewall, hasRatePolicyWithApiKey: __, ...settings } = rest;
  const { ruleActions = [], attackGroupActions = [], ...waf } = webApplicationFirewall;
  const withException = ({ action, conditions, exception, advancedExceptions }: JsonObject): JsonObject => ({
    action,
    condition_exception: { conditions, exception, advancedExceptions },
  });
  return [
    ['appsec-policy', id, { name }],
    ['appsec-protections', id, securityControls],
    ['appsec-ip-geo', id, ipGeoFirewall ? ipGeoValues(ipGeoFirewall) : {}],
    ['appsec-other', id, { settings: { ...settings, ...waf } }],
    ...attackGroupActions.map((one): RawPart => ['appsec-attack-group', partId(id, one.group), withException(one)]),
    ...ruleActions.map((one): RawPart => ['appsec-rule', partId(id, one.id), withException(one)]),
    ...ratePolicyActions.map((one): RawPart => ['appsec-rate-action', partId(id, one.id), one]),
  ];
}

/** An export may leave out the section of a protection that is off, whose actions are then not known. */
function reportedIn({ webApplicationFirewall: waf, ratePolicyActions, securityControls = {} }: Policy): Kind[] {
  const isOn = securityControls.applyApplicationLayerControls;
  const hasWaf = waf && (isOn || waf.ruleActions || waf.attackGroupActions);
  return [
    ...(hasWaf ? (['appsec-attack-group', 'appsec-rule'] as const) : []),
    ...(ratePolicyActions || securityControls.applyRateControls ? (['appsec-rate-action'] as const) : []),
  ];
}

/** The provider reads only what counts in the mode that it finds. */
function ipGeoValues(firewall: IpGeo): JsonObject {
  const { block, blockAllAction, asnControls, geoControls, ipControls, ukraineGeoControl } = firewall;
  const exceptions = { exception_ip_network_lists: ipControls?.allowedIPNetworkLists?.networkList ?? [] };
  if (block === 'blockAllTrafficExceptAllowedIPs')
    return { ...exceptions, mode: 'allow', block_action: blockAllAction };
  const blocked = ({ blockedIPNetworkLists: lists }: IpGeo['ipControls'] = {}): unknown =>
    lists?.networkList?.length ? lists : null;
  return {
    ...exceptions,
    mode: block === 'blockSpecificIPGeo' ? 'block' : block,
    asn_controls: blocked(asnControls),
    geo_controls: blocked(geoControls),
    ip_controls: blocked(ipControls),
    ukraine_geo_control_action: ukraineGeoControl?.action,
  };
}

/** What goes with it when it is deleted. */
export function parentsOf({ kind, id }: Ref): Ref[] {
  const [config = '', policy = '', last = ''] = id.split(':');
  if (kind === 'appsec-policy' || !policy || /^appsec-(match-target|rate-policy|custom-rule)$/.test(kind)) return [];
  return [
    { kind: 'appsec-policy', id: partId(config, policy) },
    ...(kind === 'appsec-rate-action' ? [{ kind: 'appsec-rate-policy', id: partId(config, last) }] : []),
  ];
}

/** Undefined where the version does not have it. */
export function partIn(content: Content, ref: Ref): Group | undefined {
  const listed = content.parts.get(keyOf(ref))?.fields;
  const idle = own(NO_ACTION, ref.kind);
  if (listed || !idle) return listed;
  const exists = (parent: Ref): boolean => content.parts.has(keyOf(parent)) || content.unidentified.has(parent.kind);
  if (!parentsOf(ref).every(exists)) return undefined;
  return content.reported.has(keyOf({ ...ref, id: policyIn(ref.id) })) ? idle : group([]);
}

/** A place in a version that a resource manages: a whole part, or one `field` of it. */
export interface Claim extends Ref {
  field?: string;
  /** Where the resource has it. */
  at: string[];
}

const RULESET_LISTS = { attack_groups: 'appsec-attack-group', rules: 'appsec-rule' };

export function claimsOf({ kind, id, fields }: Resource): Claim[] {
  const field = own<readonly string[]>(SWITCHES, kind)?.[3];
  if (field) return [{ kind: 'appsec-protections', id, field, at: ['enabled'] }];
  if (kind !== 'appsec-ruleset') return [{ kind, id, at: [] }];
  return Object.entries(RULESET_LISTS).flatMap(([list, kind]) =>
    keysAt(fields, list).map((key) => ({ kind, id: partId(id, key), at: [list, key] })),
  );
}

/** A resource's fields as a version has them. Undefined where it does not have the resource. */
export function fieldsIn(content: Content, resource: Resource): Group | undefined {
  const { kind } = resource;
  if (!own(SWITCHES, kind) && kind !== 'appsec-ruleset') {
    const fields = partIn(content, resource);
    if (fields || !content.unidentified.has(kind)) return fields;
    throw new Failure("Akamai's export has one of this kind with no id, so it cannot be told whether it is there.");
  }
  if (!parentsOf(resource).every((parent) => partIn(content, parent))) return undefined;
  const claims = claimsOf(resource);
  const entriesOf = (some: readonly Claim[]): [string, Value][] =>
    some.flatMap((claim) => {
      const value = valueAt(partIn(content, claim), ...(claim.field ? [claim.field] : []));
      return value === undefined ? [] : [[claim.at.at(-1) ?? '', value]];
    });
  if (kind !== 'appsec-ruleset') return group(entriesOf(claims));
  return group(
    Object.keys(RULESET_LISTS).map((list) => [list, group(entriesOf(claims.filter(({ at }) => at[0] === list)))]),
  );
}

/** Whether a version holds its values. */
export function isVersioned({ kind }: Ref): boolean {
  return kind !== 'appsec-custom-rule' && kind !== 'appsec-activation';
}
