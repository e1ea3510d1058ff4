// One connection to any CDN, as the engine sees it. Each service is read through the API that it belongs to.

import { groupBy, oncePerObject } from '../../../core/collections.ts';
import type { Unmanaged } from '../../../core/diff/report.ts';
import type { UnmanagedContents } from '../../../core/episode/contents.ts';
import { Failure } from '../../../core/failure.ts';
import { own } from '../../../core/value/json.ts';
import type { Priority } from '../../../http/budget.ts';
import type {
  Account,
  AccountScan,
  Assessment,
  ConnectionContext,
  Inventory,
  ManagedService,
  Records,
  StepRunner,
} from '../../provider.ts';
import type { Apis } from '../apis.ts';
import type { Cdn, Named } from '../cdn.ts';
import { stepRunner } from '../write/ops.ts';
import { ApiLink, type Opened } from './api-link.ts';
import { unmanagedContents } from './contents.ts';
import { standsAlone } from './describe.ts';
import { inventoryOf, listFamily } from './inventory.ts';
import type { AccountReader, History, ReadContext } from './reader.ts';
import { OpenedCheck, withChecks } from './service-checks.ts';

type Fleet = readonly ManagedService[];

interface Reading extends Pick<AccountScan, 'list' | 'checkServing' | 'assess' | 'familyOf'> {
  main: Opened<AccountReader<Named>>;
}

export function connect<Live extends Named>(cdn: Cdn<Live>, apis: Apis, connection: ConnectionContext): Account {
  const { label, writes } = cdn;
  const endpoint = cdn.endpoint(connection);
  const mainLink = new ApiLink(apis.main, endpoint, connection);
  const familyLinks = apis.families.map((api) => new ApiLink(api, endpoint, connection));
  const links = [mainLink, ...familyLinks];
  const linkOf = oncePerObject(({ resources }: ManagedService): ApiLink => {
    const api = apis.of(resources);
    return familyLinks.find((link) => link.api === api) ?? mainLink;
  });

  function open(purpose: ReadContext['purpose'], priority: Priority, all: Fleet): Reading {
    const fleets = groupBy(all, (service) => String(links.indexOf(linkOf(service))));
    const fleetOf = (link: ApiLink): Fleet => fleets.get(String(links.indexOf(link))) ?? [];
    const main = mainLink.open({ purpose, priority, fleet: fleetOf(mainLink) });
    const confirmAccount = async (service: ManagedService): Promise<void> =>
      main.pass().reader.confirmAccount?.(service);
    const families = familyLinks.map((link) => ({
      ...link.open({ purpose, priority, fleet: fleetOf(link), confirmAccount }),
      link,
    }));
    const openedFor = (service: ManagedService): Opened =>
      families.find(({ link }) => link === linkOf(service)) ?? main;
    const checks = families.flatMap(({ link, context }) =>
      (link.api.family?.checks ?? []).map((check) => new OpenedCheck(check, context, !connection.archive)),
    );
    return {
      main,
      async list(): Promise<Inventory> {
        const [listing, ...more] = await Promise.all([
          main.pass().reader.list(),
          ...families.map(({ link: { api }, context }) => (api.family ? listFamily(api.family, context) : [])),
        ]);
        return inventoryOf(apis.main, listing, more.flat());
      },
      familyOf: (service) => linkOf(service).api.family?.title,
      checkServing: (service) => openedFor(service).pass().checkServing(service),
      async assess(service): Promise<Assessment> {
        return withChecks(service, await openedFor(service).context.assess(service), checks);
      },
    };
  }

  function assessFor(purpose: 'service' | 'reread'): Account['assess'] {
    return (service, priority, fleet) =>
      open(purpose, priority, [service, ...fleet.filter(({ id }) => id !== service.id)]).assess(service);
  }

  function historyOf(service: ManagedService): History | undefined {
    const { api } = linkOf(service);
    return !api.family && standsAlone(api, service) ? undefined : api.history;
  }
  function versionsOf(service: ManagedService): NonNullable<History['versions']> {
    const versions = historyOf(service)?.versions;
    if (!versions) throw new Failure(`${label} keeps no versions of it.`);
    return versions;
  }
  const forHistory = (service: ManagedService, priority: Priority): ReadContext =>
    linkOf(service).open({ purpose: 'history', priority, fleet: [service] }).context;

  const hasVersions = links.some(({ api }) => api.history?.versions);
  const keepsReads = hasVersions || links.some(({ api }) => Object.values(api.kinds.table).some(({ plain }) => plain));
  return {
    scan(fleet, priority): AccountScan {
      for (const link of links) link.beginScan(priority);
      const { main, ...scan } = open('scan', priority, fleet);
      return { ...main.pass().reader.scanCost(), ...scan };
    },
    list: (fleet) => open('scan', 'refresh', fleet).list(),
    assess: assessFor('service'),
    reread: keepsReads ? assessFor('reread') : undefined,
    records:
      cdn.history &&
      (async (service, since, priority): Promise<Records> =>
        historyOf(service)?.records(forHistory(service, priority), service, since) ?? {
          events: [],
          versions: [],
          notes: [],
        }),
    versions: hasVersions
      ? {
          between: async (service, before, after, priority) =>
            versionsOf(service).between(forHistory(service, priority), service, before, after),
          against: async (service, version, priority) =>
            versionsOf(service).against(forHistory(service, priority), service, version),
          authorOf: async (service, version, priority) =>
            versionsOf(service).authorOf?.(forHistory(service, priority), service, version),
        }
      : undefined,
    contents: links.some(({ api }) => api.contents)
      ? (service): UnmanagedContents[] =>
          (linkOf(service).api.contents?.(service) ?? []).map((source) =>
            unmanagedContents(source, () => forHistory(service, 'backfill')),
          )
      : undefined,
    async importedWith(object): Promise<Inventory> {
      const link = familyLinks.find(({ api }) => own(api.kinds.table, object.kind ?? '')) ?? mainLink;
      const { importedWith } = link.api;
      if (!importedWith) return { inventory: [] };
      const { context } = link.open({ purpose: 'history', priority: 'backfill', fleet: [] });
      const read = (): Promise<Unmanaged[]> => importedWith(object, context);
      const { value = [], fault } = await context.cache.occasionally(`imported with ${object.id}`, '', read, false);
      return { inventory: value, fault };
    },
    diagnose: (fleet) => cdn.diagnose(open('service', 'refresh', fleet).main.context),
    writeBlocker: async () => (writes ? writes.blocker?.(mainLink.gateway.writer()) : readOnly(label)),
    stepRunner(unmask): StepRunner {
      if (!writes) throw new Failure(readOnly(label));
      const all = links.map((link) => ({ ops: link.ops(unmask), kinds: link.api.targets.byKind }));
      return stepRunner(({ op, kind }) => {
        const able = all.filter(({ ops }) => Object.hasOwn(ops, op));
        // Every API has the kit's own ops, whose intents name a kind.
        return own((able.find(({ kinds }) => Object.hasOwn(kinds, String(kind))) ?? able[0])?.ops ?? {}, op);
      });
    },
  };
}

function readOnly(label: string): string {
  return `Driftline only reads from ${label}. Put things right with an apply.`;
}
