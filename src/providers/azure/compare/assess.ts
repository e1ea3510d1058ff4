import { groupBy, unique } from '../../../core/collections.ts';
import { reportOn } from '../../../core/diff/new-report.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { type Mask, maskPaths, unionOfPaths } from '../../../core/secrets/mask.ts';
import type { ServedReading } from '../../../core/served/served.ts';
import { count, quotedList } from '../../../core/text/words.ts';
import { own } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { group, keysAt, textAt } from '../../../core/value/value.ts';
import type { Comparison, ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { SHAPES } from '../fields/layouts.ts';
import { expiringCertificates } from '../findings/certificates.ts';
import { firewallChecker } from '../findings/firewalls.ts';
import { findingsAboutManaged, servingOf } from '../findings/index.ts';
import { unmanagedTraffic } from '../findings/unmanaged-traffic.ts';
import { outlineOf } from '../hazards/portal.ts';
import { historyStamp } from '../history/records.ts';
import { observeOrders } from '../history/rule-set-orders.ts';
import { type ArmId, parseId, rootOf, titleOf } from '../ids.ts';
import { rootOfService } from '../kinds/declared.ts';
import { isBusy, type Live, type LivePart, type ProfileSource, type StateAndLive } from '../read/live.ts';
import type { Read } from '../repair/index.ts';
import { diagramOf } from './diagram.ts';
import { readHostnames } from './hostnames.ts';
import { compareOne } from './object.ts';

const SOVEREIGN_PORTALS = {
  'https://management.usgovcloudapi.net': 'https://portal.azure.us',
  'https://management.chinacloudapi.cn': 'https://portal.azure.cn',
};

export async function assess(
  service: ManagedService,
  sides: StateAndLive,
  client: ProfileSource['client'],
  context: ReadContext,
): Promise<Comparison> {
  const { declared, live } = sides;
  const { mask, fleet } = context;
  const root = rootOfService(service);
  const isProfile = root.kind === 'profile';
  const reorders = await observeOrders(context, service.id, sides);
  const owner = service.resources.find(({ id }) => id === service.id) ?? service.resources[0];
  const expiries = expiringCertificates(live, service.knownFindings, context.clock.now());
  const raised = groupBy(
    [...findingsAboutManaged(sides), ...unmanagedTraffic(sides), ...reorders],
    (one) => one.resource,
  );
  const checkFirewall = firewallChecker(client, live, service, fleet);
  const reportOnPart = async (resource: Resource): Promise<ResourceReport> => {
    const result = compareOne(resource, sides, mask);
    const findings = (raised.get(resource.key) ?? []).map(({ resource: _, ...finding }) => finding);
    const expiry = resource === owner ? expiries : undefined;
    const firewall = await checkFirewall(live.parts.get(parseId(resource.id)));
    return reportOn(resource, {
      ...result,
      findings: [...(result.findings ?? []), ...findings, ...(expiry?.findings ?? []), ...(firewall.findings ?? [])],
      notCompared: [...(result.notCompared ?? []), ...(firewall.notCompared ?? []), ...(expiry?.notCompared ?? [])],
    });
  };
  const resources = await Promise.all(
    service.resources.map((resource) => context.comparePlain(resource, service) ?? reportOnPart(resource)),
  );

  const profiles = otherProfilesUsing(root, live, fleet);
  const unmanaged = unmanagedParts(sides);
  const unread = unique(live.gaps.map(({ reason }) => reason));
  const portal = own(SOVEREIGN_PORTALS, context.origin) ?? 'https://portal.azure.com';
  const report: Comparison['report'] = {
    consoleUrl: `${portal}/#resource${encodeURI(root.path)}`,
    serving: isProfile ? servingOf(live) : 'not-applicable',
    diagram: isProfile ? diagramOf(sides, resources) : undefined,
    notes: [...notesOn(live, unmanaged), ...(profiles.length > 0 ? [`It also protects ${quotedList(profiles)}.`] : [])],
    resources,
    unmanagedParts: unmanaged.length > 0 ? unmanaged.map(outlineOf) : undefined,
    unread: unread.length > 0 ? unread : undefined,
  };
  return {
    report,
    hostnames: isProfile && live.parts.has(root) ? readHostnames(sides, service.resources) : undefined,
    unmanaged: unmanaged.map(({ id }) => ({ provider: 'azure', id: id.key, name: id.name, serving: 'not-applicable' })),
    served: servedOutsideState(unmanaged, service, mask),
    historyStamp: historyStamp(context, service.id, live),
    live: { declared, live, mask, service, profiles } satisfies Read,
  };
}

/** The secrets of managed certificates are the service's own. */
function unmanagedParts({ declared, live }: StateAndLive): LivePart[] {
  return live.parts.all.filter(
    ({ id, fields }) =>
      id.parent && !declared.has(id) && !textAt(fields, 'secret_type')?.endsWith('ManagedCertificate'),
  );
}

/** No state says what is secret in them, so whatever is secret anywhere in the service is masked. */
function servedOutsideState(parts: readonly LivePart[], { resources }: ManagedService, mask: Mask): ServedReading[] {
  const secrets =
    parts.length > 0
      ? unionOfPaths(
          resources.flatMap(({ secretPaths }) => secretPaths),
          [],
        )
      : [];
  return parts.map(({ id, layout, shown, fault }) => ({
    key: id.key,
    title: titleOf(id),
    table: SHAPES[layout].fields,
    fields: fault ? group([]) : maskPaths(shown, secrets, mask),
    whyNotCompared: fault,
  }));
}

const MOST_NAMED = 10;

function notesOn({ parts, gaps }: Live, unmanaged: readonly LivePart[]): string[] {
  const named = [
    ...unmanaged.slice(0, MOST_NAMED).map(({ id }) => titleOf(id)),
    ...(unmanaged.length > MOST_NAMED ? ['…'] : []),
  ];
  return [
    ...(unmanaged.length > 0 ? [`No state manages ${count(unmanaged.length, 'object')}: ${named.join(', ')}.`] : []),
    ...parts.all
      .filter(({ provisioning }) => isBusy(provisioning))
      .map(({ id, provisioning }) => `Azure is still ${provisioning.toLowerCase()} ${titleOf(id)}.`),
    ...unmanaged.flatMap(({ fault }) => fault ?? []),
    ...new Set(gaps.map(({ reason }) => `Not everything was read. ${reason}`)),
  ];
}

/**
 * The names of the profiles that Azure links to a WAF policy, and that are not in the fleet. Those in the fleet are named
 * to each reader as far as their role goes.
 */
function otherProfilesUsing(policy: ArmId, live: Live, fleet: readonly ManagedService[]): string[] {
  if (policy.kind !== 'firewall-policy') return [];
  const linked = keysAt(live.parts.get(policy)?.fields, 'used_by').flatMap((link) => parseId(link) ?? []);
  const watched = new Set(linked.length > 0 ? fleet.map(({ id }) => id) : []);
  return unique(linked.map(rootOf).flatMap(({ key, name }) => (watched.has(key) ? [] : name))).sort();
}
