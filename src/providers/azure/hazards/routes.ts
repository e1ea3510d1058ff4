// Hazards to the way from a domain to an origin.

import type { Hazard } from '../../../core/review/hazard.ts';
import { destroys, writes } from '../../../core/review/plan.ts';
import { howToForget } from '../../../core/text/advice.ts';
import { count, quoted } from '../../../core/text/words.ts';
import { isBlank, textAt, valueAt } from '../../../core/value/value.ts';
import { destroyedOrReplaced } from '../../kit/hazards/rules.ts';
import { hasUnknown } from '../../kit/hazards/unknown-values.ts';
import { type ArmId, titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import {
  DEFAULT_DOMAIN,
  DOMAINS,
  includes,
  isEnabled,
  PATTERNS,
  type Part,
  type Profile,
  referencesOf,
} from '../profile.ts';
import { clashBetween } from '../repair/service-rules.ts';
import { isDeletedLast, newPairs, type PlannedProfiles, type ProfileRule, waitsFor } from './planned-profiles.ts';

export const ROUTE_RULES: ProfileRule[] = [
  { check: destroyedEntrances, reads: {} },
  { check: silencedEndpoints, reads: { endpoint: [['enabled']], route: [['enabled']] } },
  { check: routesWithoutDomain, reads: { route: [[DOMAINS], [DEFAULT_DOMAIN]] } },
  { check: routeConflicts, reads: { route: [[DOMAINS], [DEFAULT_DOMAIN], [PATTERNS]] } },
  { check: groupsWithoutOrigin, reads: { origin: [['enabled']] } },
];

function destroyedEntrances({ before, changeTo }: PlannedProfiles): Hazard[] {
  return before.ofKind('profile', 'endpoint').flatMap((part): Hazard[] => {
    const change = changeTo(part);
    const goesWithParent = destroys(changeTo(before.get(part.id.parent)) ?? { action: 'none' });
    if (!change || !destroys(change) || goesWithParent) return [];
    const routes = routesUnder(before, part);
    if (routes.length === 0) return [];
    const successor =
      change.action === 'replace' ? ' Its successor may get another host name, which DNS must follow.' : '';
    return [
      {
        rule: `azure/${part.id.kind}-destroyed`,
        severity: 'critical',
        address: change.address,
        path: [],
        title: `The ${titleOf(part.id)} is ${destroyedOrReplaced(change)}`,
        message: `The apply deletes ${titleOf(part.id)}, and its ${count(routes.length, 'enabled route')} with it, so their domains go offline.${successor}`,
        advice: `${howToForget(change)} To retire it, move its DNS records away first.`,
      },
    ];
  });
}

/** One that stays, with nothing left to serve. */
function silencedEndpoints({ before, after, changeTo, unplaced }: PlannedProfiles): Hazard[] {
  return before.ofKind('endpoint').flatMap((endpoint): Hazard[] => {
    const [own, routes] = [changeTo(endpoint), routesUnder(before, endpoint)];
    const isOn = isEnabled(after.get(endpoint.id));
    const culprit = isOn ? routes.map(changeTo).find((change) => change?.action !== 'none') : own;
    const isServing = routesUnder(after, endpoint).length > 0 || (isOn && unplaced.has('route'));
    if (!own || destroys(own) || !culprit || routes.length === 0 || isServing) return [];
    const name = titleOf(endpoint.id);
    return [
      {
        rule: 'azure/endpoint-silenced',
        severity: 'high',
        address: culprit.address,
        path: [],
        title: `The ${name} stops serving`,
        message: `The apply ${isOn ? `leaves ${name} with no enabled route` : `switches ${name} off`}, so every domain on it goes offline.`,
        advice: 'Check that this is meant. To retire it, move its DNS records away first.',
      },
    ];
  });
}

function routesUnder<P extends Part>(profile: Profile<P>, { id }: Part): P[] {
  return profile.activeRoutes().filter((route) => route.id.key.startsWith(`${id.key}/`));
}

/** It goes by each write, including that of a new route whose place is not known. */
function routesWithoutDomain({ changes, written, isUncertain }: PlannedProfiles): Hazard[] {
  const parts = new Map(written.map(({ change, part }) => [change, part]));
  return changes.filter(writes).flatMap((change): Hazard[] => {
    const part = parts.get(change);
    const fields = (part ?? change.after)?.fields;
    const domains = valueAt(fields, DOMAINS);
    if (valueAt(fields, DEFAULT_DOMAIN) !== false || domains === undefined || !isBlank(domains)) return [];
    if (hasUnknown(change.after?.fields, [DOMAINS]) || (part && isUncertain(part, DOMAINS))) return [];
    const name = part ? titleOf(part.id) : `route ${quoted(textAt(change.after?.fields, 'planned_name') ?? 'new')}`;
    return [
      {
        rule: 'azure/route-without-domain',
        severity: 'high',
        address: change.address,
        path: [DOMAINS],
        title: `The ${name} is left with no domain`,
        message: `The ${name} would have no custom domain and its default domain off. Azure requires one or the other, so the apply fails at this route, after the changes before it were made.`,
        advice:
          'Give the route another custom domain first, or delete the route. Switching its default domain on works too, but exposes the azurefd.net host.',
        order: [
          'Create the custom domain that the route will answer on, add it to the route, and apply.',
          'Then take the old domain off, or the default domain, and apply.',
        ],
      },
    ];
  });
}

function routeConflicts({ before, after, written, changeTo }: PlannedProfiles): Hazard[] {
  const routes = written.filter(({ part }) => part.id.kind === 'route');
  const [were, willBe] = [before.ofKind('route'), after.ofKind('route')];
  const isFirst = newPairs();

  return routes.flatMap(({ change, part }): Hazard[] => {
    const base = { rule: 'azure/route-conflict', address: change.address, path: [] };
    const title = (other: Part): string => `The ${titleOf(part.id)} conflicts with ${titleOf(other.id)}`;
    const lasting = willBe.flatMap((other): Hazard[] => {
      const clash = clashBetween(part, other);
      if (!clash || !isFirst(part, other)) return [];
      const advice = 'Give the two routes different domains, paths or protocols.';
      const message = `${clash} Azure refuses that, so the apply fails.`;
      return [{ ...base, severity: 'high', title: title(other), message, advice }];
    });
    const passing = were.flatMap((other): Hazard[] => {
      const its = changeTo(other);
      if (!its || its === change || !clashBetween(part, other) || waitsFor(change, its)) return [];
      if (!isFirst(part, other)) return [];
      const [mine, theirs] = [before.get(part.id), after.get(other.id)];
      const isCertain = (mine && theirs && clashBetween(theirs, mine)) || isDeletedLast(its);
      return [
        {
          ...base,
          severity: isCertain ? 'high' : 'medium',
          title: `${title(other)} on the way`,
          message: `The ${titleOf(part.id)} takes over a domain and path that ${titleOf(other.id)} has now. The end state is valid, but Azure checks each write, so the apply fails ${isCertain ? 'whichever comes first' : 'unless the other route happens to change first'}.`,
          advice: `Free the path on ${titleOf(other.id)} in an apply of its own. Requests for it fail between the two.`,
          order: [`Take the domain or path off ${titleOf(other.id)}, and apply.`, 'Apply the rest straight away.'],
        },
      ];
    });
    return [...lasting, ...passing];
  });
}

function groupsWithoutOrigin(profiles: PlannedProfiles): Hazard[] {
  const { before, after, changeTo, unplaced } = profiles;
  return after.ofKind('origin-group').flatMap((originGroup): Hazard[] => {
    const { id } = originGroup;
    const [user] = after.usersOf(id);
    const enabled = before.childrenOf(id, 'origin').filter(isEnabled);
    const isNew = !before.has(id);
    // A group whose origins the plan does not show may have them in another state.
    if (!user || (enabled.length === 0 && !isNew && !isNewlyUsed(user, id, profiles))) return [];
    const culprit = enabled.map(changeTo).find((change) => change && change.action !== 'none');
    const base = { rule: 'azure/no-enabled-origin', severity: 'high', path: [] } satisfies Partial<Hazard>;
    const address = (culprit ?? changeTo(isNew ? originGroup : user))?.address ?? '';
    const order = [
      'Add or enable the new origin beside the old one, and apply.',
      'Then remove the old one, and apply.',
    ];

    if (!after.hasEnabledOrigin(id) && !unplaced.has('origin')) {
      const title = `The ${titleOf(id)} is left with no enabled origin`;
      const message = `The ${titleOf(user.id)} sends requests to ${titleOf(id)}, which would have no enabled origin. Azure refuses that, so the apply fails.`;
      const advice = 'Keep an enabled origin in the group, or point what uses it at another group first.';
      return [{ ...base, address, title, message, advice, order: isNew ? undefined : order }];
    }
    const lasts = (origin: Declared): boolean => {
      const change = changeTo(origin);
      return change && destroys(change) ? change.isDeletedLast === true : isEnabled(after.get(origin.id));
    };
    const wasUsed = before.usersOf(id).length > 0;
    if (enabled.length === 0 || enabled.some(lasts) || !wasUsed) return [];
    const title = `The ${titleOf(id)} loses its last enabled origin on the way`;
    const message = `The end state is valid, but nothing makes the apply wait for the new origin of ${titleOf(id)} before it takes the old away. Azure refuses to lose the last enabled one, so the apply fails.`;
    return [{ ...base, address, title, message, advice: 'Swap the origins in two applies, the new one first.', order }];
  });
}

/** A group with only disabled origins, at which the plan points something. */
function isNewlyUsed(user: Declared, originGroup: ArmId, { before, after }: PlannedProfiles): boolean {
  const earlier = before.get(user.id);
  return (
    after.childrenOf(originGroup, 'origin').length > 0 && !(earlier && includes(referencesOf(earlier), originGroup))
  );
}
