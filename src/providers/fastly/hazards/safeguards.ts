// Fastly's protective settings.

import {
  descends,
  optedOut,
  raised,
  removed,
  type Safeguard,
  shrunk,
  switchedOff,
} from '../../../core/review/safeguard.ts';
import { type Value, valueAt } from '../../../core/value/value.ts';

export const RATE_LIMIT_WEAKENED = 'fastly/rate-limit-weakened';
export const [WAF_DISABLED, WAF_WEAKENED] = ['fastly/waf-disabled', 'fastly/waf-weakened'];
const PROTECTION_DISABLED = 'fastly/protection-disabled';
export const TLS_WEAKENED = 'fastly/tls-weakened';

const product = (...path: string[]): string[] => ['product_enablement', ...path];
const whileOn =
  (name: string) =>
  (service: Value | undefined): boolean =>
    valueAt(service, ...product(name, 'enabled')) === true;

/** With none set, the WAF inspects everything. */
const rampOf = (value: Value | undefined): number => (typeof value === 'number' ? value : 100);

export const SERVICE: readonly Safeguard[] = [
  {
    path: product('ngwaf', 'enabled'),
    rule: WAF_DISABLED,
    severity: 'high',
    weakens: switchedOff,
    title: 'The Next-Gen WAF is switched off',
    effect: 'The WAF stops inspecting its requests.',
  },
  {
    path: product('ngwaf', 'traffic_ramp'),
    rule: WAF_DISABLED,
    severity: 'high',
    weakens: (_, becomes) => becomes === 0,
    when: whileOn('ngwaf'),
    title: 'The Next-Gen WAF inspects no traffic',
    effect: 'The WAF stays on, and gets none of its requests.',
  },
  {
    path: product('ngwaf', 'traffic_ramp'),
    rule: WAF_WEAKENED,
    severity: 'medium',
    weakens: (was, becomes) => rampOf(becomes) < rampOf(was),
    when: whileOn('ngwaf'),
    title: 'The Next-Gen WAF inspects less traffic',
    effect: 'More of its requests pass uninspected.',
  },
  {
    path: product('ngwaf', 'workspace_id'),
    rule: WAF_WEAKENED,
    severity: 'medium',
    weakens: Boolean,
    when: whileOn('ngwaf'),
    title: 'The Next-Gen WAF gets another workspace',
    effect: 'The mode and the rules of that workspace apply instead, and may stop less.',
  },
  {
    path: ['waf'],
    rule: WAF_DISABLED,
    severity: 'high',
    weakens: removed,
    title: 'The legacy WAF is removed',
    effect: 'It stops inspecting requests.',
  },
  {
    path: product('bot_management', 'enabled'),
    rule: PROTECTION_DISABLED,
    severity: 'high',
    weakens: switchedOff,
    title: 'Bot management is switched off',
    effect: 'Bots are no longer detected.',
  },
  {
    path: product('bot_management', 'contentguard'),
    rule: PROTECTION_DISABLED,
    severity: 'medium',
    weakens: descends(['off', 'on']),
    when: whileOn('bot_management'),
    title: 'ContentGuard is switched off',
    effect: 'Bots are no longer detected before the cache answers them.',
  },
  {
    path: product('ddos_protection', 'enabled'),
    rule: PROTECTION_DISABLED,
    severity: 'high',
    weakens: switchedOff,
    title: 'DDoS protection is switched off',
    effect: 'Attacks reach the service.',
  },
  {
    path: product('ddos_protection', 'mode'),
    rule: PROTECTION_DISABLED,
    severity: 'high',
    weakens: (was) => was === 'block',
    when: whileOn('ddos_protection'),
    title: 'DDoS protection stops blocking',
    effect: 'Attacks reach the service.',
  },
];

const usesTls = (backend: Value | undefined): boolean => valueAt(backend, 'use_ssl') === true;
const TLS_VERSION = { path: ['min_tls_version'], rule: TLS_WEAKENED, when: usesTls };
const isOutdated = (version: Value | undefined): boolean => version === '1.0' || version === '1.1';

export const BACKEND: readonly Safeguard[] = [
  {
    path: ['use_ssl'],
    rule: TLS_WEAKENED,
    severity: 'high',
    weakens: switchedOff,
    title: 'A backend is reached without TLS',
    effect: 'Requests travel to the origin in clear.',
  },
  {
    path: ['ssl_check_cert'],
    rule: TLS_WEAKENED,
    severity: 'high',
    weakens: optedOut,
    when: usesTls,
    title: "A backend's certificate is no longer checked",
    effect: 'Anyone on the way to the origin can pose as it.',
  },
  {
    ...TLS_VERSION,
    severity: 'high',
    weakens: (was, becomes) => Boolean(was) && !isOutdated(was) && isOutdated(becomes),
    title: 'A backend accepts outdated TLS',
    effect: 'Connections to the origin may use a version of TLS that is no longer safe.',
  },
  {
    ...TLS_VERSION,
    severity: 'medium',
    weakens: descends(['', '1.0', '1.1', '1.2', '1.3']),
    title: "A backend's minimum TLS version is lowered",
    effect: 'Connections to the origin may use an older version.',
  },
  {
    path: ['ssl_client_cert'],
    rule: TLS_WEAKENED,
    severity: 'medium',
    weakens: removed,
    when: usesTls,
    title: 'A backend loses its client certificate',
    effect: 'Fastly no longer proves itself to the origin, which may refuse it.',
  },
];

const limits = (limiter: Value | undefined): boolean => valueAt(limiter, 'action') !== 'log_only';

export const RATE_LIMITER: readonly Safeguard[] = [
  {
    path: ['action'],
    rule: RATE_LIMIT_WEAKENED,
    severity: 'high',
    weakens: (_, becomes) => becomes === 'log_only',
    title: 'A rate limiter only logs',
    effect: 'The clients that it stops reach the origin.',
  },
  {
    path: ['rps_limit'],
    rule: RATE_LIMIT_WEAKENED,
    severity: 'medium',
    weakens: raised,
    when: limits,
    title: 'A rate limit is raised',
    effect: 'A client may send more before it is stopped.',
  },
  {
    path: ['http_methods'],
    rule: RATE_LIMIT_WEAKENED,
    severity: 'medium',
    weakens: shrunk,
    when: limits,
    title: 'A rate limiter covers fewer methods',
    effect: 'Requests with the others are not limited.',
  },
];
