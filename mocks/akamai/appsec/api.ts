import { z } from 'zod';
import type { Call } from '../http/call.ts';
import type { SimulatedApi } from '../http/router.ts';
import { networkInput, parse } from '../input.ts';
import type { Security } from './console.ts';
import { type Config, found, type Json, type Policy, refusal, statusOf } from './model.ts';
import { configView, customRuleView, exportView, instant } from './views.ts';

const activationInput = z.strictObject({
  action: z.literal('ACTIVATE'),
  network: networkInput,
  note: z.string().default(''),
  notificationEmails: z.array(z.email()).min(1),
  activationConfigs: z.tuple([z.strictObject({ configId: z.int(), configVersion: z.int() })]),
});

const POLICY = '/configs/:config/versions/:version/security-policies/:policy';

export function appsecApi(security: Security): SimulatedApi {
  const configOf = ({ params }: Call): Config => security.config(Number(params.config));
  const policyOf = ({ params }: Call): Policy =>
    found(security.content(Number(params.config), Number(params.version)).policies[params.policy ?? '']);

  function activate({ input, user, store, reply }: Call): Json {
    const { network, note, notificationEmails: emails, activationConfigs } = parse(activationInput, input);
    const [{ configId, configVersion }] = activationConfigs;
    const outcome = { takesMs: store.settings.activationMs, fails: security.failsActivations };
    const { id, at } = security.activate(configId, configVersion, { network, note, emails, by: user, ...outcome });
    const createDate = instant(at);
    if (!security.answersLater)
      return { activationId: id, action: 'ACTIVATE', status: 'RECEIVED', network, createDate, activationConfigs };
    reply.status = 202;
    return { statusId: `request-${id}`, createDate };
  }

  function coverageOf(hostname: string): Json {
    for (const { id, name } of security.configs) {
      const version = security.active(id)?.version;
      const content = version ? security.content(id, version) : undefined;
      if (!content?.hostnames.includes(hostname)) continue;
      const hasMatchTarget = Object.values(content.matchTargets).some(
        ({ hostnames }) => hostnames?.includes(hostname) ?? true,
      );
      return { hostname, status: 'covered', hasMatchTarget, configuration: { id, name, version } };
    }
    return { hostname, status: 'not_covered', hasMatchTarget: false };
  }

  return {
    prefix: '/appsec/v1',
    routes: {
      'GET /configs': ({ now }) => ({ configurations: security.configs.map((config) => configView(config, now)) }),
      'GET /configs/:config': (call) => configView(configOf(call), call.now),
      'GET /configs/:config/activations': (call) => ({
        configId: configOf(call).id,
        activationHistory: configOf(call)
          .activations.toReversed()
          .map((one) => ({
            ...{ activationId: one.id, version: one.version, network: one.network, status: statusOf(one, call.now) },
            ...{ activatedBy: one.by, activationDate: instant(one.at), notes: one.note },
          })),
      }),
      'GET /configs/:config/custom-rules/:rule'(call): Json {
        const { rule = '' } = call.params;
        return customRuleView(rule, found(configOf(call).customRules[Number(rule)]));
      },
      'GET /export/configs/:config/versions/:version': (call) =>
        exportView(configOf(call), Number(call.params.version), call.now),
      [`GET ${POLICY}/mode`]: (call) => ({ mode: policyOf(call).mode, current: 'KRS 1.0', eval: 'disabled' }),
      [`GET ${POLICY}/wap-selected-hostnames`](call): Json {
        const { protectedHostnames, evalHostnames } = policyOf(call);
        return { protectedHostnames, evalHostnames };
      },
      'GET /hostname-coverage'({ store }): Json {
        if (!security.hasCoverageReport) throw refusal(403, 'ACCESS-DENIED', 'The product has no such report.');
        const names = store.assets.flatMap(({ versions }) => versions.flatMap(({ hostnames }) => hostnames));
        return { hostnameCoverage: [...new Set(names.map(({ cnameFrom }) => cnameFrom))].map(coverageOf) };
      },
      'POST /activations': activate,
    },
  };
}
