// What a domain stops answering, or starts to, although Azure accepts the change.

import { groupBy } from '../../../core/collections.ts';
import type { Hazard } from '../../../core/review/hazard.ts';
import { howToForget } from '../../../core/text/advice.ts';
import { quotedList } from '../../../core/text/words.ts';
import { keysAt } from '../../../core/value/value.ts';
import { titleOf } from '../ids.ts';
import { idOf } from '../kinds/declared.ts';
import { OVERLAY } from '../kinds/index.ts';
import { DEFAULT_DOMAIN, DOMAINS, domainsOf, hostsOf, isEnabled, PATTERNS } from '../profile.ts';
import { hostIn, type PlannedProfiles, type ProfileRule } from './planned-profiles.ts';

export const DOMAIN_RULES: ProfileRule[] = [
  { check: exposedDefaults, reads: {} },
  { check: unroutedDomains, reads: { route: [['enabled'], [DOMAINS], [PATTERNS]] } },
];

/** An endpoint that is left with no route at all is a hazard of its own. */
function unroutedDomains(profiles: PlannedProfiles, found: readonly Hazard[]): Hazard[] {
  const { before, after, written, changeTo, actOn, isUncertain, unplaced } = profiles;
  // What a route would stop serving is beside the point where Azure refuses its change.
  const refused = new Set(found.filter(({ severity }) => severity !== 'medium').map(({ address }) => address));
  const isOpen = written.some(
    ({ part }) => part.id.kind === 'route' && (isUncertain(part, DOMAINS) || isUncertain(part, PATTERNS)),
  );
  if (isOpen || unplaced.has('route')) return [];
  const routes = after.activeRoutes();
  const serving = new Set(routes.map(({ id }) => id.parent?.key));
  const byHost = groupBy(
    routes.flatMap((route) => hostsOf(route).map(({ key }) => ({ key, patterns: keysAt(route.fields, PATTERNS) }))),
    ({ key }) => key,
  );

  return before.activeRoutes().flatMap((route): Hazard[] => {
    const change = actOn(route);
    if (!change || refused.has(change.address) || !serving.has(route.id.parent?.key)) return [];
    const base = { rule: 'azure/domain-unrouted', address: change.address, path: [] };
    const isGone = !isEnabled(after.get(route.id));
    // Switching the default domain off is how a profile is hardened.
    const lost = (isGone ? hostsOf(route) : domainsOf(route)).flatMap((host): Hazard[] => {
      const left = (byHost.get(host.key) ?? []).flatMap(({ patterns }) => patterns);
      const paths = keysAt(route.fields, PATTERNS).filter((path) => !left.some((one) => matchesAll(one, path)));
      if (paths.length === 0) return [];
      const name = hostIn(before, host);
      const isWhole = left.length === 0 || paths.includes('/*');
      return [
        {
          ...base,
          // Taking a domain off its route, or deleting it, is how one is retired.
          severity: isGone && isWhole && changeTo(before.get(host))?.action !== 'delete' ? 'high' : 'medium',
          title: left.length === 0 ? `${name} is no longer served` : `Some paths of ${name} are no longer served`,
          message: `The ${titleOf(route.id)} answers ${quotedList(paths)} on ${name}, and no enabled route does after the apply. Those requests fail.`,
          advice: 'Give them to another route. To retire the domain, move its DNS record away first.',
        },
      ];
    });
    if (lost.length > 0 || change.action !== 'replace' || change.kind === OVERLAY || change.isDeletedLast) return lost;
    const title = `The ${titleOf(route.id)} is gone while it is made again`;
    const message = `The apply deletes ${titleOf(route.id)} before its successor exists, so its requests fail in between.`;
    const advice = 'Find what forces the replacement, and change the route in place instead.';
    return [{ ...base, severity: 'medium', title, message, advice }];
  });
}

function matchesAll(pattern: string, other: string): boolean {
  const [wide, narrow] = [pattern.toLowerCase(), other.toLowerCase()];
  return wide.endsWith('*') ? narrow.startsWith(wide.slice(0, -1)) : wide === narrow;
}

/** An azapi overlay only leaves state. The resource that switches a default domain off switches it on as it goes. */
function exposedDefaults({ changes, before, actOn }: PlannedProfiles): Hazard[] {
  return changes.flatMap((change): Hazard[] => {
    const id = change.before && idOf(change.before);
    if (change.kind !== OVERLAY || change.type.startsWith('azapi') || change.action !== 'delete' || !id?.parent)
      return [];
    const route = before.get(id);
    // The route's own change comes later, and has the last word.
    if (route && actOn(route)) return [];
    return [
      {
        rule: 'azure/default-domain-exposed',
        severity: 'medium',
        address: change.address,
        path: [DEFAULT_DOMAIN],
        title: `The ${titleOf(id)} gets its default domain back`,
        message: `Destroying this resource switches the default domain of ${titleOf(id)} on, which exposes ${hostIn(before, id.parent)}.`,
        advice: howToForget(change),
      },
    ];
  });
}
