// Destroying a resource. The provider deactivates what it destroys, which its plan does not say.

import type { UnplacedHazard } from '../../../core/review/hazard.ts';
import { outcomeOf } from '../../../core/review/plan.ts';
import { howToForget } from '../../../core/text/advice.ts';
import { count, quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt, type Value, valueAt } from '../../../core/value/value.ts';
import { destroyedOrReplaced, type Existing, type HazardRule, onDestroy } from '../../kit/hazards/rules.ts';
import type { PlanContext } from '../../provider.ts';
import { bareId } from '../ids.ts';
import { HOSTNAME_REMOVED } from './content.ts';
import { hidesNetwork, nameOf, productionOf } from './production.ts';

export const DESTRUCTION_RULES: HazardRule[] = [
  onDestroy({ property: [], include: [], activation: [['network']], 'hostname-bucket': [['network']] }, destruction),
  onDestroy({ 'edge-hostname': [] }, edgeHostnameInUse),
];

function destruction(change: Existing, { all }: PlanContext): UnplacedHazard[] {
  const { kind, action, before } = change;
  if (valueAt(before.fields, 'is_bootstrapped') === true) return [];
  const { isServed } = productionOf(change, all);
  const asset = all.find((other) => other.before?.id === before.id.split(':')[0])?.before ?? before;
  const name = nameOf(asset);
  const isInclude = asset.id.startsWith('inc');
  const outage = isInclude ? 'The properties that use it lose its rules' : 'The site goes offline';
  const until = action === 'replace' ? ' until its successor is active' : '';
  const base = {
    severity: isServed ? (isInclude ? 'high' : 'critical') : 'medium',
    path: [],
    advice:
      action === 'replace'
        ? 'Find what forces the replacement, and undo that. To rename a property, bring the new one up beside the old first.'
        : howToForget(change),
  } satisfies Partial<UnplacedHazard>;

  if (kind === 'property' || kind === 'include') {
    const message = `The apply deletes ${name} with all of its versions.${isServed ? ` It is active on production. ${outage}${until}.` : ''}`;
    const title = `The ${name} is ${destroyedOrReplaced(change)}`;
    return [{ ...base, rule: 'akamai/property-destroyed', title, message }];
  }
  const network = hidesNetwork(before) ? 'what may be production' : isServed ? 'production' : 'staging';
  const effect = kind === 'activation' ? `deactivates ${name} on` : `takes every hostname of ${name} off`;
  return [
    {
      ...base,
      rule: kind === 'activation' ? 'akamai/activation-destroyed' : HOSTNAME_REMOVED,
      title: `The ${name} is taken off ${network}`,
      message: `Destroying this resource ${effect} ${network}.${isServed ? ` ${outage}${until}.` : ''}`,
    },
  ];
}

function edgeHostnameInUse({ before: { id, fields } }: Existing, { all }: PlanContext): UnplacedHazard[] {
  const name = textAt(fields, 'edge_hostname');
  const pointsAtIt = (entry: Value | undefined): boolean =>
    (name !== undefined && textAt(entry, 'cname_to') === name) || textAt(entry, 'edge_hostname_id') === bareId(id);
  const hostnames = all.flatMap((change) => {
    const using = (side: Resource | undefined): string[] =>
      keysAt(side?.fields, 'hostnames').filter((key) => pointsAtIt(valueAt(side?.fields, 'hostnames', key)));
    const [earlier, later] = [using(change.before), using(outcomeOf(change))];
    if (later.length > 0 || earlier.length === 0 || change.action !== 'update') return later;
    // Production keeps pointing at it until the new version is activated.
    const { isServed, goesLive } = productionOf(change, all);
    return isServed && !goesLive ? earlier : [];
  });
  if (hostnames.length === 0) return [];
  return [
    {
      rule: 'akamai/edge-hostname-in-use',
      severity: 'high',
      path: [],
      title: `Edge hostname ${quoted(name ?? id)} is deleted while in use`,
      message: `Since release 8 the provider really deletes an edge hostname, and ${count(hostnames.length, 'hostname')} would still point at this one, such as ${quoted(hostnames[0] ?? '')}.`,
      advice: 'Move the hostnames and their DNS records to another edge hostname first, and delete this one later.',
    },
  ];
}
