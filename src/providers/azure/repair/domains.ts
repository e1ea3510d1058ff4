// Changes to which domains a route answers on. An operator may ask for these although nothing has drifted.

import type { RepairPlan } from '../../../core/repair/repair.ts';
import { quoted, quotedList } from '../../../core/text/words.ts';
import { group, type Path } from '../../../core/value/value.ts';
import { PROTECTED_DOMAINS } from '../fields/protection.ts';
import { hostName } from '../findings/index.ts';
import { type ArmId, shortName, titleOf } from '../ids.ts';
import {
  DEFAULT_DOMAIN,
  DOMAINS,
  domainsOf,
  hasDefaultDomain,
  hostsOf,
  includes,
  type Part,
  type Profile,
  partsOf,
  policiesOn,
  protectedBy,
} from '../profile.ts';
import { type Edit, withEdits, without } from './edits.ts';
import { whyLeftAlone } from './owned-elsewhere.ts';
import { type Proposal, planOf, withChoices } from './proposal.ts';
import { reportAbout, type Situation, spelled } from './situation.ts';

/** How many unused domains a dialog lists as choices. */
const MOST_CHOICES = 5;

export function planLink(situation: Situation, route: Part): RepairPlan[] {
  const linking = (domains: readonly ArmId[], suffix = ''): RepairPlan => {
    const hosts = hostNames(domains, situation);
    return domainPlan(situation, {
      id: `link-domains:${nameOf(route.id)}${suffix}`,
      node: route.id.key,
      label: 'Link domains',
      problem: `${hosts} not linked to ${titleOf(route.id)}`,
      title: `Link ${hosts} to ${titleOf(route.id)}`,
      target: linked(situation.live.parts, route, domains, situation),
      effect: `The route also answers on ${hosts}. Its default domain stays ${hasDefaultDomain(route) ? 'on' : 'off'}.`,
    });
  };
  const lost = lostDomains(route, situation);
  if (lost.length > 0) return [linking(lost)];
  const unused = unusedDomains(situation);
  if (unused.length === 0) return [];
  const each = unused.length > 1 ? unused.map((domain) => linking([domain], `:${nameOf(domain)}`)) : [];
  return withChoices(linking(unused), each);
}

export function planDisableDefault(situation: Situation, route: Part): RepairPlan[] {
  const endpoint = route.id.parent;
  if (!endpoint || !hasDefaultDomain(route)) return [];
  const disabling = (domains: readonly ArmId[], suffix = ''): RepairPlan => {
    const action = `the default domain of ${titleOf(route.id)}`;
    const remaining = hostNames([...domainsOf(route), ...domains], situation) || 'nothing';
    const withDomains = linked(situation.live.parts, route, domains, situation);
    return domainPlan(situation, {
      id: `disable-default-domain:${nameOf(route.id)}${suffix}`,
      node: route.id.key,
      label: 'Disable default domain',
      problem: `The ${titleOf(route.id)} answers on its default domain`,
      title: domains.length > 0 ? `Link ${hostNames(domains, situation)} and disable ${action}` : `Disable ${action}`,
      target: withEdits(withDomains, route.id.key, { path: [DEFAULT_DOMAIN], to: false }),
      effect: `The route stops answering on ${hostName(endpoint, situation.live)}, and answers on ${remaining}.`,
    });
  };
  if (domainsOf(route).length > 0) return [disabling([])];
  const lost = lostDomains(route, situation);
  if (lost.length > 0) return [disabling(lost)];
  return withChoices(
    disabling([]),
    unusedDomains(situation).map((domain) => disabling([domain], `:${nameOf(domain)}`)),
  );
}

export function planRemoval(situation: Situation, { id: domain }: Part): RepairPlan[] {
  const { live } = situation;
  const host = quoted(hostName(domain, live));
  const routes = partsOf(live.parts, 'route').filter((route) => includes(domainsOf(route), domain));
  const stranded = routes.filter((route) => hostsOf(route).length === 1);
  const names = `${stranded.length > 1 ? 'routes' : 'route'} ${quotedList(stranded.map(({ id }) => id.name))}`;

  /** `rescue` says what becomes of each route that has no other domain. */
  const removing = (suffix: string, also: string, rescue: (profile: Profile, route: Part) => Profile): RepairPlan => {
    const proposal: Proposal = {
      id: `remove-domain:${nameOf(domain)}${suffix}`,
      node: domain.key,
      label: 'Remove domain',
      problem: `${host} is a domain of this profile`,
      title: `Remove ${host}${also}`,
      target: withoutDomain(stranded.reduce(rescue, live.parts as Profile), domain, routes),
      effect: `${host} is taken off every route and security policy, and then deleted. Requests for it fail.`,
      undo: 'Until the domain is deleted, the repair can be rolled back. After that, create the domain again and validate it.',
    };
    return domainPlan(situation, proposal);
  };
  const plain = removing('', '', (profile) => profile);
  if (stranded.length === 0) return [plain];
  return withChoices(plain, [
    ...unusedDomains(situation).map((other) =>
      removing(`:link:${nameOf(other)}`, ` and link ${hostNames([other], situation)} to ${names}`, (profile, route) =>
        linked(profile, route, [other], situation),
      ),
    ),
    removing(':default-domain', ` and switch on the default domain of ${names}`, (profile, route) =>
      withEdits(covered(profile, route.id.parent, policiesOn(live.parts, domain), situation), route.id.key, {
        path: [DEFAULT_DOMAIN],
        to: true,
      }),
    ),
    removing(':delete-routes', ` and delete ${names}`, (profile, { id }) => without(profile, id.key)),
  ]);
}

function domainPlan(situation: Situation, proposal: Proposal): RepairPlan {
  return planOf(situation, { ...proposal, warnings: leftWithoutWaf(proposal.target, situation) });
}

function leftWithoutWaf(target: Profile, situation: Situation): string[] {
  const { live } = situation;
  return partsOf(live.parts, 'route').flatMap((route) => {
    const after = target.get(route.id.key);
    if (!after || after === route) return [];
    return domainsOf(after)
      .filter((domain) => !includes(domainsOf(route), domain) && policiesOn(target, domain).length === 0)
      .flatMap((domain) =>
        policiesFor(domain, route, live.parts, situation)
          .slice(0, 1)
          .flatMap(({ id }) => {
            const why = whyLeftAlone(id, protectionOf(domain), situation);
            return why
              ? `No WAF protects ${hostNames([domain], situation)} afterwards. It does not join ${titleOf(id)}, where that is ${why}.`
              : [];
          }),
      );
  });
}

/** A security policy must cover something, so one that covered only this domain goes with it. */
function withoutDomain(profile: Profile, domain: ArmId, routes: readonly Part[]): Profile {
  const name = shortName(domain.path);
  const unlinked = routes.reduce((next, { id }) => withEdits(next, id.key, { path: [DOMAINS, name] }), profile);
  const uncovered = policiesOn(profile, domain).reduce(
    (next, policy) =>
      protectedBy(policy).length > 1
        ? withEdits(next, policy.id.key, { path: [...PROTECTED_DOMAINS, name] })
        : without(next, policy.id.key),
    unlinked,
  );
  return without(uncovered, domain.key);
}

function linked(profile: Profile, route: Part, domains: readonly ArmId[], situation: Situation): Profile {
  return domains.reduce((next, domain) => {
    const name = shortName(domain.path);
    const withWaf = covered(next, domain, policiesFor(domain, route, profile, situation), situation);
    return withEdits(withWaf, route.id.key, { path: [DOMAINS, name], to: name });
  }, profile);
}

/** A linked domain joins the security policy that state has it in or, for a new link, the route's own. */
function policiesFor(domain: ArmId, route: Part, profile: Profile, { declared }: Situation): Part[] {
  const state = declared.get(route.id.key);
  const isInState = state !== undefined && includes(domainsOf(state), domain);
  const ofRoute = isInState ? [] : hostsOf(route).flatMap((host) => policiesOn(profile, host));
  return [...policiesOn(declared, domain), ...ofRoute];
}

/** Puts a host that has no WAF into the first of the policies, unless that is ignored or held. */
function covered(profile: Profile, host: ArmId | undefined, [policy]: readonly Part[], situation: Situation): Profile {
  if (!host || !policy || policiesOn(profile, host).length > 0) return profile;
  const edit: Edit = { path: protectionOf(host), to: group([['cdn_frontdoor_domain_id', shortName(host.path)]]) };
  return whyLeftAlone(policy.id, edit.path, situation) ? profile : withEdits(profile, policy.id.key, edit);
}

function protectionOf(host: ArmId): Path {
  return [...PROTECTED_DOMAINS, shortName(host.path)];
}

/** The domains that exist, that state has on the route, and that live has not. */
function lostDomains(route: Part, situation: Situation): ArmId[] {
  const { differences = [], absorbed = [] } = reportAbout(situation, route.id) ?? {};
  const lost = [...differences, ...absorbed].filter(({ kind, path }) => kind === 'removed' && path[0] === DOMAINS);
  return partsOf(situation.live.parts, 'custom-domain')
    .map(({ id }) => id)
    .filter((domain) => lost.some(({ state }) => state === shortName(domain.path)));
}

function unusedDomains({ live }: Situation): ArmId[] {
  const used = new Set(
    partsOf(live.parts, 'route')
      .flatMap(domainsOf)
      .map(({ key }) => key),
  );
  return partsOf(live.parts, 'custom-domain')
    .filter(({ id, provisioning }) => !used.has(id.key) && provisioning !== 'Deleting')
    .slice(0, MOST_CHOICES)
    .map(({ id }) => id);
}

function hostNames(domains: readonly ArmId[], situation: Situation): string {
  return quotedList(domains.map((domain) => hostName(spelled(situation, domain), situation.live)));
}

/** Route names repeat across endpoints. */
function nameOf({ kind, name, parent }: ArmId): string {
  return (kind === 'route' ? `${parent?.name}/${name}` : name).toLowerCase();
}
