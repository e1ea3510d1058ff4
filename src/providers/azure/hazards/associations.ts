// An association is no object in Azure. Taking it away writes to routes, and no plan shows those writes.

import { groupBy, oncePerObject, unique } from '../../../core/collections.ts';
import type { Hazard } from '../../../core/review/hazard.ts';
import { destroys, type PlannedChange } from '../../../core/review/plan.ts';
import { howToForget } from '../../../core/text/advice.ts';
import { isUnknown, isUnknownKey, keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import { type ArmId, referent, titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { associationIn, ROUTE_IDS } from '../kinds/declared.ts';
import {
  DEFAULT_DOMAIN,
  DOMAINS,
  domainsOf,
  EditableProfile,
  hasDefaultDomain,
  includes,
  type Part,
  type Profile,
} from '../profile.ts';
import { edited } from '../repair/edits.ts';
import { clashBetween } from '../repair/service-rules.ts';
import { hostIn, type PlannedProfiles, type ProfileRule } from './planned-profiles.ts';

export const ASSOCIATION_RULES: ProfileRule[] = [{ check: associationEffects, reads: {} }];

interface Unlinking {
  change: PlannedChange;
  domain: ArmId;
  /** As it is before the apply. */
  route: Declared;
}

/** Each route that an association would take its domain off. */
export const unlinkingsIn = oncePerObject(({ changes, before, after }: PlannedProfiles): Unlinking[] =>
  changes.flatMap((change) => {
    const association = change.before && associationIn(change.before);
    if (!association || !(destroys(change) || change.action === 'update')) return [];
    const kept = destroys(change) ? [] : keysAt(change.after?.fields, ROUTE_IDS);
    if (change.action === 'update' && isUnknown(valueAt(change.after?.fields, ROUTE_IDS))) return [];
    return association.routes.flatMap((id) => {
      const route = before.get(id);
      if (!route || kept.includes(id.key) || kept.some(isUnknownKey)) return [];
      const domain = referent(route.id, 'custom-domain', association.domain.name);
      // An update waits for its routes, and so does any deletion in Pulumi. The route may have let go by then.
      const atThatTime = destroys(change) && !change.isDeletedLast ? route : after.get(id);
      return atThatTime && includes(domainsOf(atThatTime), domain) ? [{ change, domain, route }] : [];
    });
  }),
);

function associationEffects(profiles: PlannedProfiles): Hazard[] {
  const unlinkings = unlinkingsIn(profiles);
  const meanwhile = new EditableProfile(profiles.before.ofKind('route').map((route) => unlinked(route, unlinkings)));
  return [...groupBy(unlinkings, ({ change }) => change.address)].flatMap(([address, own]): Hazard[] => {
    const effects = own.flatMap((unlinking) => effectsOf(unlinking, meanwhile, profiles));
    const [first] = own;
    if (!first || effects.length === 0) return [];
    const fails = effects.some(({ fails }) => fails);
    return [
      {
        rule: 'azure/association-side-effects',
        severity: fails ? 'high' : 'medium',
        address,
        path: [],
        title: `Unlinking ${hostIn(profiles.before, first.domain)} has effects that the plan does not show`,
        message: `Taking this association away writes to its routes. ${unique(effects.map(({ text }) => text)).join(' ')}`,
        advice: `Take the domain off the routes themselves first, which has none of these effects. ${howToForget(first.change)}`,
        order: [
          'Forget the association, so that it is never destroyed, and remove it from the code.',
          'If the domain should go, take it off each route, and apply. Give a route that has no other domain one first.',
          'Then delete the domain, and apply.',
        ],
      },
    ];
  });
}

/** The provider switches the default domain on rather than leave a route with none. */
function unlinked(route: Declared, unlinkings: readonly Unlinking[]): Part {
  const gone = unlinkings.filter((one) => one.route === route).map(({ domain }) => ({ path: [DOMAINS, domain.name] }));
  const left = edited(route, gone);
  return gone.length > 0 && domainsOf(left).length === 0 ? edited(left, [{ path: [DEFAULT_DOMAIN], to: true }]) : left;
}

function effectsOf(
  { change, domain, route }: Unlinking,
  meanwhile: Profile,
  { before, after }: PlannedProfiles,
): { text: string; fails?: boolean }[] {
  const [name, endpoint] = [titleOf(route.id), route.id.parent];
  const [during, later] = [meanwhile.get(route.id) ?? route, after.get(route.id)];
  const effects = [];
  if (endpoint && hasDefaultDomain(during) && !hasDefaultDomain(route)) {
    const bare = before.policiesOn(endpoint).length === 0 ? ', with no WAF' : '';
    const rival = meanwhile.all.find((other) => clashBetween(during, other));
    if (later)
      effects.push({
        text: `The ${name} gets its default domain switched on, which exposes ${hostIn(before, endpoint)}${bare}.`,
      });
    if (rival)
      effects.push({
        text: `There it conflicts with ${titleOf(rival.id)}, so the second write fails, and the apply with it.`,
        fails: true,
      });
  }
  if (later && change.action !== 'replace' && includes(domainsOf(later), domain))
    effects.push({
      text: `The ${name} stops answering on ${hostIn(before, domain)}, although its code still lists it.`,
    });
  if (later && textAt(route.fields, 'cdn_frontdoor_origin_path'))
    effects.push({ text: `Under azurerm 3 and 4, the origin path of ${name} is wiped until the next apply.` });
  return effects;
}
