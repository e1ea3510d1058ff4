// Hazards to a service as a whole.

import { quoteShell } from '../../../core/codegen/text.ts';
import { comparePlanned } from '../../../core/diff/compare.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import type { UnplacedHazard } from '../../../core/review/hazard.ts';
import { destroys, type PlannedChange } from '../../../core/review/plan.ts';
import { howToForget } from '../../../core/text/advice.ts';
import { codeSpan } from '../../../core/text/markdown.ts';
import { count, quoted } from '../../../core/text/words.ts';
import { keysAt, numberAt, type Path, textAt, valueAt } from '../../../core/value/value.ts';
import {
  destroyedOrReplaced,
  type Existing,
  type HazardRule,
  onDestroy,
  onExisting,
  type Reads,
  withLive,
} from '../../kit/hazards/rules.ts';
import type { PlanContext } from '../../provider.ts';
import { VERSION_TABLES } from '../fields/service.ts';
import { DEACTIVATED } from '../findings/outage.ts';
import { platformOf } from '../kinds/index.ts';
import { recordedBy } from '../read/versions.ts';

/** The same paths in both kinds of service. */
export function ofServices(...paths: Path[]): Reads {
  return { 'vcl-service': paths, 'compute-service': paths };
}

export const SERVICE_RULES: HazardRule[] = [
  onDestroy(ofServices(), destruction),
  onExisting(ofServices(['activate']), (change, { liveOf }) =>
    destroys(change) || change.action === 'forget'
      ? []
      : withLive(liveOf(change.before), 'Whether each Fastly service is switched on', (live) =>
          switching(change, live),
        ),
  ),
];

/** Under `reuse` the provider only deactivates it. */
function destruction(change: Existing, { extras, liveOf }: PlanContext): UnplacedHazard[] {
  const { action, address, before } = change;
  const live = liveOf(before).report;
  const isReused = extras.some((one) => one.address === address && valueAt(one.before?.fields, 'reuse') === true);
  const name = nameOf(change);
  const isOff = live ? live.serving === 'no' : numberAt(before.fields, 'active_version') === 0;
  const domains = keysAt(before.fields, 'domain').length;
  const outage = isOff ? 'It serves nothing now, but' : `Fastly stops serving its ${count(domains, 'domain')}, and`;
  const successor = action === 'replace' ? ' Its successor has another id, and starts with an empty cache.' : '';
  const effect = isReused
    ? `deactivates service ${name}, which has \`reuse\` set. ${outage} it leaves state, with its versions kept.`
    : `deletes service ${name}. ${outage} its versions, dictionary items and ACL entries are gone for good.`;
  return [
    {
      rule: 'fastly/service-destroyed',
      severity: isOff ? 'medium' : 'critical',
      path: [],
      title: `Service ${name} is ${isReused ? 'deactivated' : destroyedOrReplaced(change)}`,
      message: `The apply ${effect}${successor}`,
      advice:
        action === 'replace'
          ? 'Find what forces the replacement, and change the service in place instead.'
          : `${howToForget(change)} To retire it, move its DNS records away first.`,
    },
  ];
}

/** A plan never shows that a service is off, nor that a new version would switch it on. */
function switching(change: Existing, live: ServiceReport): UnplacedHazard[] {
  const resource = live.resources.find(({ key }) => key === change.before.key);
  const outage = resource?.findings.find(({ rule }) => rule === DEACTIVATED);
  if (!resource || !outage) return [];
  const name = nameOf(change);
  const isHeld = live.held?.includes(subjectOf(resource.key, outage)) ?? false;
  const isMeant = isHeld || live.isStandby;
  const by = outage.by ? ` ${outage.by} switched it off.` : '';
  if (activatesVersion(change)) {
    const why = isHeld ? 'A hold says that it is off on purpose' : 'It is on standby';
    return [
      {
        rule: 'fastly/service-reactivated',
        severity: isHeld ? 'critical' : isMeant ? 'high' : 'medium',
        path: [],
        title: `Service ${name} is switched back on`,
        message: `Service ${name} is off, and the apply activates a new version, which the plan does not say.${by}${isMeant ? ` ${why}.` : ''}`,
        advice: 'If it should stay off, set `activate = false` before you apply.',
      },
    ];
  }
  if (isMeant) return [];
  return [
    {
      rule: DEACTIVATED,
      severity: 'critical',
      path: [],
      title: `Service ${name} is off, and stays off`,
      message: `No version of service ${name} is active, so Fastly serves none of its domains, and this apply activates none.${by}`,
      advice: `Activate it first, from the dashboard or with ${codeSpan(`driftline repair ${quoteShell(live.id)}`)}. If it is meant to be off, list it as standby.`,
    },
  ];
}

/** The provider makes a version only for what a version holds, and activates it unless told not to. */
function activatesVersion({ action, before, after }: PlannedChange): boolean {
  const platform = before && platformOf(before);
  if (action !== 'update' || !platform || !after || valueAt(after.fields, 'activate') === false) return false;
  const [active, cloned] = ['active_version', 'cloned_version'].map((name) => numberAt(before.fields, name));
  const { differences } = comparePlanned(VERSION_TABLES[platform], before.fields, after.fields);
  return differences.length > 0 || active !== cloned;
}

/** Where state and the refresh name the same active version, nobody has edited what it holds, since it is locked. */
export function frozenFields({ stored, before }: PlannedChange): string[] {
  const platform = before && platformOf(before);
  const [then, now] = [recordedBy(stored), recordedBy(before)];
  const isSame =
    now.active !== undefined && [then.active, then.described, now.described].every((one) => one === now.active);
  return platform && isSame ? Object.keys(VERSION_TABLES[platform]) : [];
}

export function nameOf({ before, address }: PlannedChange): string {
  return quoted(textAt(before?.fields, 'name') || before?.id || address);
}
