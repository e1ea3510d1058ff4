import type { Content, Json } from './model.ts';

export const [POLICY, TARGET, RATE] = ['WEB1_100', 3001, 5001];

/** A configuration that protects these hostnames in every way that the provider can manage. */
export function siteProtection(hostnames: string[]): Content {
  const controls = [
    ...['ApiConstraints', 'ApplicationLayerControls', 'BotmanControls', 'MalwareControls', 'NetworkLayerControls'],
    ...['RateControls', 'ReputationControls', 'SlowPostControls'],
  ];
  const exception = {
    specificHeaderCookieParamXmlOrJsonNames: [{ names: ['query'], selector: 'ARGS', wildcard: false }],
  };
  return {
    hostnames: [...hostnames],
    policies: {
      [POLICY]: {
        name: 'Web',
        mode: 'ASE_MANUAL',
        controls: Object.fromEntries(controls.map((name) => [`apply${name}`, true])),
        attackGroups: { SQL: { action: 'deny', exception }, XSS: { action: 'deny' }, CMD: { action: 'alert' } },
        rules: { 950002: { action: 'deny' }, 950006: { action: 'alert' } },
        rateActions: { [RATE]: { ipv4Action: 'deny', ipv6Action: 'deny' } },
        firewall: {
          block: 'blockSpecificIPGeo',
          ipControls: {
            blockedIPNetworkLists: { action: 'deny', networkList: ['101_BLOCKED'] },
            allowedIPNetworkLists: { networkList: ['102_OFFICE'] },
          },
        },
        protectedHostnames: [...hostnames],
        evalHostnames: [],
        more: { slowPost: { action: 'alert', slowRateThreshold: { period: 60, rate: 10 } } },
      },
    },
    matchTargets: {
      [TARGET]: {
        type: 'website',
        defaultFile: 'NO_MATCH',
        hostnames: [...hostnames],
        filePaths: ['/*'],
        isNegativePathMatch: false,
        isNegativeFileExtensionMatch: false,
        securityPolicy: { policyId: POLICY },
      },
    },
    ratePolicies: {
      [RATE]: {
        ...{
          name: 'Page views',
          type: 'WAF',
          matchType: 'path',
          requestType: 'ClientRequest',
          pathMatchType: 'Custom',
        },
        ...{ averageThreshold: 12, burstThreshold: 18, clientIdentifiers: ['ip'], allTraffic: false },
        ...{ sameActionOnIpv6: true, useXForwardForHeaders: false, pathUriPositiveMatch: true },
        additionalMatchOptions: [{ type: 'NetworkListCondition', positiveMatch: false, values: ['103_PARTNERS'] }],
      },
    },
  };
}

export function customRule(): Json {
  return {
    name: 'Admin without a token',
    tag: ['admin'],
    operation: 'AND',
    conditions: [
      { type: 'pathMatch', positiveMatch: true, value: ['/admin/*'] },
      { type: 'requestHeaderMatch', positiveMatch: false, name: ['X-Admin-Token'], value: ['open-sesame'] },
    ],
  };
}
