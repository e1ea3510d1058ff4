import { unique } from '../../../core/collections.ts';
import { type ResourceReport, reportOn } from '../../../core/diff/report.ts';
import { count, quotedList } from '../../../core/text/words.ts';
import { own } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { textAt } from '../../../core/value/value.ts';
import type { Comparison, ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { checkFirewall, type Firewalls } from '../findings/firewalls.ts';
import { findingsIn, type StateAndLive, servingOf } from '../findings/index.ts';
import { outlineOf } from '../hazards/portal.ts';
import type { Reorder } from '../history/rule-set-orders.ts';
import { titleOf } from '../ids.ts';
import { rootOfService } from '../kinds/declared.ts';
import { isBusy, type LivePart } from '../read/live.ts';
import type { Read } from '../repair/index.ts';
import { diagramOf } from './diagram.ts';
import { readHostnames } from './hostnames.ts';
import { compareOne } from './object.ts';
import { profilesUsing } from './sharing.ts';

const SOVEREIGN_PORTALS = {
  'https://management.usgovcloudapi.net': 'https://portal.azure.us',
  'https://management.chinacloudapi.cn': 'https://portal.azure.cn',
};

interface ProfileReading extends StateAndLive {
  firewalls: Firewalls;
  reorders: Reorder[];
}

export async function assess(
  service: ManagedService,
  reading: ProfileReading,
  context: ReadContext,
): Promise<Comparison> {
  const { declared, live, reorders } = reading;
  const { mask, fleet } = context;
  const root = rootOfService(service);
  const isProfile = root.kind === 'profile';
  const raised = [...findingsIn(reading), ...reorders];
  const reportOnPart = (resource: Resource): ResourceReport => {
    const result = compareOne(resource, reading, mask);
    const findings = raised
      .filter((one) => one.resource === resource.key)
      .map(({ resource: _, ...finding }) => finding);
    const firewall = checkFirewall(live.parts.get(resource.id), { ...reading, service, fleet });
    return reportOn(resource, {
      ...result,
      findings: [...(result.findings ?? []), ...findings, ...firewall.findings],
      notCompared: [...(result.notCompared ?? []), ...firewall.notCompared],
    });
  };
  const resources = await Promise.all(
    service.resources.map((resource) => context.comparePlain(resource, service) ?? reportOnPart(resource)),
  );

  const profiles = profilesUsing(root, live, fleet);
  const unmanaged = unmanagedParts(reading);
  const unread = unique(live.gaps.map(({ reason }) => reason));
  const portal = own(SOVEREIGN_PORTALS, context.origin) ?? 'https://portal.azure.com';
  const report: Comparison['report'] = {
    consoleUrl: `${portal}/#resource${encodeURI(root.path)}`,
    serving: isProfile ? servingOf(live) : 'not-applicable',
    diagram: isProfile ? diagramOf(reading, resources) : undefined,
    notes: [...notesOn(reading), ...(profiles.length > 0 ? [`It protects ${quotedList(profiles)}.`] : [])],
    resources,
    unmanagedParts: unmanaged.length > 0 ? unmanaged.map(outlineOf) : undefined,
    unread: unread.length > 0 ? unread : undefined,
  };
  return {
    report,
    hostnames: isProfile && live.parts.has(root.key) ? readHostnames(reading, service.resources) : undefined,
    unmanaged: unmanaged.map(({ id }) => ({ provider: 'azure', id: id.key, name: id.name, serving: 'not-applicable' })),
    live: { declared, live, mask, service, profiles } satisfies Read,
  };
}

/** The secrets of managed certificates are the service's own. */
function unmanagedParts({ declared, live }: StateAndLive): LivePart[] {
  return [...live.parts.values()].filter(
    ({ id, fields }) =>
      id.parent && !declared.has(id.key) && !textAt(fields, 'secret_type')?.endsWith('ManagedCertificate'),
  );
}

const MOST_NAMED = 10;

function notesOn(sides: StateAndLive): string[] {
  const { parts, gaps } = sides.live;
  const unmanaged = unmanagedParts(sides).map(({ id }) => titleOf(id));
  const named = [...unmanaged.slice(0, MOST_NAMED), ...(unmanaged.length > MOST_NAMED ? ['…'] : [])];
  return [
    ...(unmanaged.length > 0 ? [`No state manages ${count(unmanaged.length, 'object')}: ${named.join(', ')}.`] : []),
    ...[...parts.values()]
      .filter(({ provisioning }) => isBusy(provisioning))
      .map(({ id, provisioning }) => `Azure is still ${provisioning.toLowerCase()} ${titleOf(id)}.`),
    ...unmanagedParts(sides).flatMap(({ fault }) => fault ?? []),
    ...new Set(gaps.map(({ reason }) => `Not everything was read. ${reason}`)),
  ];
}
