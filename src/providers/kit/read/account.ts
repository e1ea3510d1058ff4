// One connection to any CDN, as the engine sees it.

import { once, oncePer, unique } from '../../../core/collections.ts';
import { Failure } from '../../../core/failure.ts';
import type { Priority } from '../../../http/budget.ts';
import { Gateway } from '../../../http/gateway.ts';
import type {
  Account,
  AccountScan,
  Assessment,
  ConnectionContext,
  ManagedService,
  Records,
  StepRunner,
} from '../../provider.ts';
import type { Cdn, Named } from '../cdn.ts';
import type { ServiceRead } from '../write/driver.ts';
import { stepRunner } from '../write/ops.ts';
import { versionlessOps } from '../write/versionless/ops.ts';
import type { Targets } from '../write/versionless/target.ts';
import { ReadCache } from './cache.ts';
import { standsAlone } from './describe.ts';
import { Pass } from './pass.ts';
import { comparePlain } from './plain.ts';
import type { ReadContext } from './reader.ts';
import { scopesOf } from './scopes.ts';
import { withServedApart } from './served.ts';
import { Turns } from './turns.ts';

type Fleet = readonly ManagedService[];

export function connect<Live extends Named>(cdn: Cdn<Live>, targets: Targets, connection: ConnectionContext): Account {
  const { environment, transport, mask, archive } = connection;
  const { label, kinds, history, writes } = cdn;
  const { clock } = transport;
  const endpoint = cdn.endpoint(connection);
  const origin = new URL(endpoint.baseUrl).origin;
  const gateway = new Gateway(endpoint, transport);
  const cache = new ReadCache(cdn.name, clock, archive);
  const turns = new Turns(clock, cdn.turns);

  function open(
    purpose: ReadContext['purpose'],
    priority: Priority,
    fleet: Fleet,
  ): { context: ReadContext; pass(): Pass<Live> } {
    const http = gateway.reader(priority);
    const shared = oncePer(
      (key: string, _read: () => Promise<unknown>) => key,
      (_key, read) => read(),
    );
    const context: ReadContext = {
      ...{ purpose, priority, fleet, http, origin, label, environment, mask, clock, cache, answers: cdn.answers },
      // Someone who asks for one service again doubts what is shown.
      isAfresh: purpose === 'reread' || (purpose === 'service' && priority === 'refresh'),
      servingHttp: purpose === 'scan' ? gateway.servingReader(priority) : http,
      services: once(() => fleet.filter((service) => !standsAlone(cdn, service))),
      scopes: once(() => {
        const current = unique(context.services().flatMap((service) => cdn.scopeOf?.(service) ?? []));
        return scopesOf(connection.name ?? label, current, cache, clock.now());
      }),
      once: <T>(key: string, read: () => Promise<T>) => shared(key, read) as Promise<T>,
      inTurn: (key, basis, read, through = http) => {
        // The new read is kept, so that a later scan never goes back to an older one.
        if (purpose === 'service' || purpose === 'reread') turns.forget(key);
        return turns.read(key, basis, through, read);
      },
      forget: (key) => turns.forget(key),
      comparePlain: (resource, { resources: siblings }, stamp) => {
        const kind = kinds.of(resource);
        return kind?.plain && comparePlain(resource, { ...kind, plain: kind.plain }, context, { siblings, stamp });
      },
      async assess(service): Promise<Assessment> {
        const { live, ...assessment } = withServedApart(withTurns(await pass().assess(service)));
        const read: ServiceRead = { own: live ?? undefined, service, http, mask };
        return live === undefined ? assessment : { ...assessment, live: read };
      },
    };
    const pass = once(() => new Pass(cdn, context));
    return { context, pass };
  }

  function withTurns(assessment: Assessment): Assessment {
    const { resources, notes } = assessment.report;
    for (const { key, status } of resources) if (status !== 'in-sync') turns.doubt(key);
    notes.push(...turns.notesOn(resources.map(({ key }) => key)));
    return assessment;
  }

  function assessFor(purpose: 'service' | 'reread'): Account['assess'] {
    return (service, priority, fleet) =>
      open(purpose, priority, [service, ...fleet.filter(({ id }) => id !== service.id)]).context.assess(service);
  }

  const noVersions = `${label} keeps no versions of it.`;
  function forHistory(service: ManagedService, priority: Priority): ReadContext {
    if (standsAlone(cdn, service)) throw new Failure(noVersions);
    return open('history', priority, [service]).context;
  }

  const versions = history?.versions;
  const keepsReads = versions !== undefined || Object.values(kinds.table).some(({ plain }) => plain);
  return {
    scan(fleet, priority): AccountScan {
      cache.dropExpired();
      turns.plan(priority === 'watch');
      const { context, pass } = open('scan', priority, fleet);
      return {
        ...pass().reader.scanCost(),
        list: () => pass().inventory(),
        checkServing: (service) => pass().checkServing(service),
        assess: context.assess,
      };
    },
    list: (fleet) => open('scan', 'refresh', fleet).pass().inventory(),
    assess: assessFor('service'),
    reread: keepsReads ? assessFor('reread') : undefined,
    records:
      history &&
      (async (service, since, priority): Promise<Records> =>
        standsAlone(cdn, service)
          ? { events: [], versions: [], notes: [noVersions] }
          : history.records(forHistory(service, priority), service, since)),
    versions: versions && {
      between: async (service, before, after, priority) =>
        versions.between(forHistory(service, priority), service, before, after),
      against: async (service, version, priority) => versions.against(forHistory(service, priority), service, version),
      authorOf: async (service, version, priority) =>
        versions.authorOf?.(forHistory(service, priority), service, version),
    },
    diagnose: (fleet) => cdn.diagnose(open('service', 'refresh', fleet).context),
    writeBlocker: async () => (writes ? writes.blocker?.(gateway.writer()) : readOnly(label)),
    stepRunner(unmask): StepRunner {
      if (!writes) throw new Failure(readOnly(label));
      const context = { writer: gateway.writer(), origin, clock, mask, unmask };
      return stepRunner({ ...versionlessOps(targets, context), ...writes.ops?.(context) });
    },
  };
}

function readOnly(label: string): string {
  return `Driftline only reads from ${label}. Put things right with an apply.`;
}
