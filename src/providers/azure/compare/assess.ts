import { unique } from '../../../core/collections.ts';
import { reportOn, type ServiceReport, type Unmanaged } from '../../../core/diff/report.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { count, quotedList } from '../../../core/text/words.ts';
import { textAt } from '../../../core/value/value.ts';
import type { Assessment, ManagedService } from '../../provider.ts';
import { checkFirewall, type Firewalls } from '../findings/firewalls.ts';
import { findingsIn, PROFILE_DELETED, type Sides, servingOf } from '../findings/index.ts';
import { outlineOf } from '../hazards/portal.ts';
import { type ArmId, titleOf } from '../ids.ts';
import { describe } from '../kinds/declared.ts';
import { gapAt, isBusy, type LivePart } from '../read/live.ts';
import type { Reorder } from '../read/rule-set-orders.ts';
import type { Read } from '../repair/index.ts';
import { noteOnLimit } from '../repair/plans.ts';
import { diagramOf } from './diagram.ts';
import { readHostnames } from './hostnames.ts';
import { compareOne } from './object.ts';
import { profilesUsing } from './sharing.ts';

export interface Assessing extends Sides {
  root: ArmId;
  firewalls: Firewalls;
  mask: Mask;
  reorders: Reorder[];
  historyStamp: string;
  portal: string;
}

export function assess(service: ManagedService, assessing: Assessing, fleet: readonly ManagedService[]): Assessment {
  const { root, declared, live, mask, reorders, historyStamp } = assessing;
  const isProfile = root.kind === 'profile';
  const raised = [...findingsIn(assessing), ...reorders];
  const resources = service.resources.map((resource) => {
    const result = compareOne(resource, assessing, mask);
    const findings = raised
      .filter((one) => one.resource === resource.key)
      .map(({ resource: _, ...finding }) => finding);
    const firewall = checkFirewall(live.parts.get(resource.id), { ...assessing, service, fleet });
    return reportOn(resource, {
      ...result,
      findings: [...(result.findings ?? []), ...findings, ...firewall.findings],
      notCompared: [...(result.notCompared ?? []), ...firewall.notCompared],
    });
  });
  if (!live.parts.has(root.key) && !gapAt(live, root) && !declared.has(root.key))
    resources[0]?.findings.push(PROFILE_DELETED);

  const profiles = profilesUsing(root, live, fleet);
  const unmanaged = unmanagedParts(assessing);
  const unread = unique(live.gaps.map(({ reason }) => reason));
  const report: ServiceReport = {
    provider: 'azure',
    id: service.id,
    ...describe(service),
    consoleUrl: `${assessing.portal}/#resource${encodeURI(root.path)}`,
    serving: isProfile ? servingOf(live) : 'not-applicable',
    versions: {},
    diagram: isProfile ? diagramOf(assessing, resources) : undefined,
    notes: [...notesOn(assessing), ...(profiles.length > 0 ? [`It protects ${quotedList(profiles)}.`] : [])],
    resources,
    unmanagedParts: unmanaged.length > 0 ? unmanaged.map(outlineOf) : undefined,
    unread: unread.length > 0 ? unread : undefined,
    offers: [],
  };
  return {
    report,
    hostnames: isProfile && live.parts.has(root.key) ? readHostnames(assessing, service.resources) : undefined,
    historyStamp,
    unmanaged: unmanagedChildren(assessing),
    live: { ...assessing, service, profiles } satisfies Read,
  };
}

function unmanagedChildren(sides: Sides): Unmanaged[] {
  return unmanagedParts(sides).map(({ id }) => ({
    provider: 'azure',
    id: id.key,
    name: id.name,
    serving: 'not-applicable',
  }));
}

/** The secrets of managed certificates are the service's own. */
function unmanagedParts({ declared, live }: Sides): LivePart[] {
  return [...live.parts.values()].filter(
    ({ id, fields }) =>
      id.parent && !declared.has(id.key) && !textAt(fields, 'secret_type')?.endsWith('ManagedCertificate'),
  );
}

const MOST_NAMED = 10;

function notesOn(sides: Sides): string[] {
  const { parts, gaps } = sides.live;
  const unmanaged = unmanagedParts(sides).map(({ id }) => titleOf(id));
  const named = [...unmanaged.slice(0, MOST_NAMED), ...(unmanaged.length > MOST_NAMED ? ['…'] : [])];
  return [
    ...(unmanaged.length > 0 ? [`No state manages ${count(unmanaged.length, 'object')}: ${named.join(', ')}.`] : []),
    ...[...parts.values()]
      .filter(({ provisioning }) => isBusy(provisioning))
      .map(({ id, provisioning }) => `Azure is still ${provisioning.toLowerCase()} ${titleOf(id)}.`),
    ...unmanagedParts(sides).flatMap(({ fault }) => fault ?? []),
    ...noteOnLimit(sides.live),
    ...new Set(gaps.map(({ reason }) => `Not everything was read. ${reason}`)),
  ];
}
