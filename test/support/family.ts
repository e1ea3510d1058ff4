// Gives any CDN's world a made-up family, Shield: firewalls that a state can hold, and a check of every service.
import { z } from 'zod';
import { int, text } from '../../src/core/value/fields.ts';
import { answersBy } from '../../src/http/error-rules.ts';
import { defineCdn } from '../../src/providers/kit/cdn.ts';
import { objectAt } from '../../src/providers/kit/read/plain.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';

export const [LOGS_ONLY, UNCOVERED, EXPIRING, REVOKED] = ['logs-only', 'uncovered', 'expiring', 'revoked'].map(
  (name) => `shield/${name}`,
);
export const GRANT = 'Grant it Shield: read.';

const finding = (rule, severity, more = {}) => ({ rule, severity, path: [], title: rule, message: 'So.', ...more });

const ABOUT_SERVICES = {
  [UNCOVERED]: finding(UNCOVERED, 'high', { mayBeChoice: true }),
  [EXPIRING]: finding(EXPIRING, 'critical', { hasDeadline: true }),
  [REVOKED]: finding(REVOKED, 'high'),
};

const firewall = objectAt({
  path: ({ id }) => ['shield', 'v1', 'firewalls', id],
  schema: z.looseObject({ mode: z.string() }),
});

const SHIELD = {
  title: 'Shield',
  endpoint: {
    allowList: ['GET /shield/v1/firewalls/*', 'GET /shield/v1/faults'],
    rates: { read: { perMinute: 6000, burst: 1000 } },
  },
  answers: answersBy({
    label: 'Shield',
    problemIn: ({ body }) => body?.code && { code: body.code, text: body.code },
    absent: /gone/,
    forbidden: { who: 'The client', advice: GRANT },
  }),
  kinds: {
    'shield-firewall': {
      noun: 'firewall',
      types: { shield_firewall: [] },
      fields: { name: text(), mode: text({ severity: 'high' }), limit: int({ severity: 'high' }) },
      plain: {
        async read(resource, context) {
          const live = await firewall.read(resource, context);
          const logsOnly = finding(LOGS_ONLY, 'high', { path: ['mode'], mayBeChoice: true });
          return live && { ...live, findings: live.values.mode === 'log' ? [logsOnly] : [] };
        },
      },
    },
  },
  checks: [
    {
      what: 'what Shield knows of it',
      rules: Object.keys(ABOUT_SERVICES),
      async findings(_service, _report, { once, http, answers }) {
        const read = async () =>
          answers.bodyOf(await http.get(['shield', 'v1', 'faults']), z.array(z.string()), 'list faults');
        return (await once('faults', read)).map((rule) => ABOUT_SERVICES[rule]);
      },
    },
  ],
};

/** The world has `simulator` and `resources`, as those of the contract do. */
export function withShield(world) {
  const shield = {
    firewalls: {},
    /** The rules that its check raises on every service. */
    faults: [],
    /** Answers in place of the API, or leaves that to it. */
    interfere: undefined,
    calls: 0,
    refuse() {
      shield.interfere = () => Response.json({ code: 'forbidden' }, { status: 403 });
    },
    hang() {
      shield.interfere = ({ signal }) =>
        new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    },
    recover() {
      shield.interfere = undefined;
    },
    /** Adds a firewall to the account, and to state. */
    apply(id, values = {}) {
      shield.firewalls[id] = { name: id, mode: 'block', limit: 5, ...values };
      shield.refresh();
    },
    /** Writes state as a refresh would. The firewalls come first. */
    refresh(others = world.resources()) {
      const firewalls = Object.entries(shield.firewalls).map(([id, values]) => ({
        ...{ mode: 'managed', type: 'shield_firewall', name: id },
        instances: [{ attributes: { id, ...values } }],
      }));
      world.writeState([...firewalls, ...others]);
    },
  };

  const { simulator, restart } = world;
  const { fetch } = simulator;
  simulator.fetch = async (request) => {
    const [, what, id] = /\/shield\/v1\/(\w+)\/?(.*)/.exec(new URL(request.url).pathname) ?? [];
    if (!what) return fetch(request);
    shield.calls++;
    const found = what === 'faults' ? shield.faults : shield.firewalls[id];
    return shield.interfere?.(request) ?? Response.json(found ?? { code: 'gone' }, { status: found ? 200 : 404 });
  };
  const cdn = PROVIDERS.find(({ name }) => name === world.service.provider);
  const providers = [defineCdn({ ...cdn, pools: undefined, families: [SHIELD] })];
  world.restart = (more = {}) => restart({ providers, ...more });
  world.restart();
  return Object.assign(world, { shield });
}

/** The severity of each of Shield's findings in a report, by rule. */
export function shieldFindings({ resources }) {
  const findings = resources.flatMap(({ findings }) => findings).filter(({ rule }) => rule.startsWith('shield/'));
  return Object.fromEntries(findings.map(({ rule, severity }) => [rule, severity]));
}
