// An export gives things in other shapes than their own reads do.

import { NETWORKS } from '../model.ts';
import { activeOn, type Config, found, type Json, type Policy, type Setting } from './model.ts';

export const instant = (at: number): string => new Date(at).toISOString().replace(/\.\d+/, '');

export function configView(config: Config, now: number): Json {
  const { id, name, description, product, versions } = config;
  const [production, staging] = (['PRODUCTION', 'STAGING'] as const).map((one) => activeOn(config, one, now)?.version);
  return {
    ...{ id, name, description, fileType: 'RBAC', targetProduct: product, latestVersion: versions.length },
    productionVersion: production,
    stagingVersion: staging,
    productionHostnames: production && versions[production - 1]?.content.hostnames,
  };
}

export function customRuleView(id: string, rule: Json): Json {
  return { id: Number(id), version: 1, ruleActivated: false, structured: true, ...rule };
}

export function exportView(config: Config, version: number, now: number): Json {
  const { content, basedOn, createdBy, createdAt } = found(config.versions[version - 1]);
  const createDate = instant(createdAt);
  const targets = Object.entries(content.matchTargets).map(([id, target], index) => ({
    ...target,
    id: Number(id),
    sequence: index + 1,
    effectiveSecurityControls: content.policies[target.securityPolicy.policyId]?.controls,
  }));
  const ofType = (wanted: string): Json[] | undefined => orAbsent(targets.filter(({ type }) => type === wanted));
  const statuses = NETWORKS.map((network) => [
    network.toLowerCase(),
    { status: activeOn(config, network, now)?.version === version ? 'Active' : 'Inactive' },
  ]);
  return {
    ...{ configId: config.id, configName: config.name, version, basedOn, createdBy, createDate },
    ...Object.fromEntries(statuses),
    selectedHosts: content.hostnames,
    selectableHosts: content.hostnames,
    ratePolicies: Object.entries(content.ratePolicies).map(([id, policy]) => ({
      ...policy,
      ...{ id: Number(id), createDate, updateDate: createDate, used: true },
    })),
    customRules: Object.entries(config.customRules).map(([id, rule]) => customRuleView(id, rule)),
    rulesets: [],
    matchTargets: { websiteTargets: ofType('website'), apiTargets: ofType('api') },
    securityPolicies: Object.entries(content.policies).map(([id, policy]) => policyView(id, policy)),
    siem: { enableSiem: false },
  };
}

function policyView(id: string, policy: Policy): Json {
  const actions = (settings: Record<string, Setting>, named: (key: string) => Json): Json[] | undefined =>
    orAbsent(
      Object.entries(settings)
        .filter(([, { action }]) => action !== 'none')
        .map(([key, setting]) => ({ ...named(key), ...setting, rulesetVersionId: 7392 })),
    );
  return {
    id,
    name: policy.name,
    hasRatePolicyWithApiKey: false,
    securityControls: policy.controls,
    webApplicationFirewall: {
      ruleActions: actions(policy.rules, (rule) => ({ id: Number(rule) })),
      attackGroupActions: actions(policy.attackGroups, (group) => ({ group })),
      threatIntel: 'on',
    },
    ratePolicyActions: orAbsent(
      Object.entries(policy.rateActions).map(([rate, set]) => ({ id: Number(rate), ...set })),
    ),
    ipGeoFirewall: policy.firewall,
    ...policy.more,
  };
}

function orAbsent<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
