// Which routes and security policies have which domains, and the edits that change that.

import { groupBy } from '../../../core/collections.ts';
import { quotedList } from '../../../core/text/words.ts';
import { group, type Path } from '../../../core/value/value.ts';
import { offLimitsIn, type WhyOffLimits } from '../../kit/repair/off-limits.ts';
import { PROTECTED_DOMAINS } from '../fields/protection.ts';
import { hostName } from '../findings/index.ts';
import { type ArmId, type Kind, referent, shortName, titleOf } from '../ids.ts';
import { DOMAINS, domainsOf, hostsOf, includes, type Part, type Profile, partsOf, protectedBy } from '../profile.ts';
import type { PartEdit } from './edits.ts';
import { reportAbout, type SettledProfile, spelled } from './settled.ts';

/** How many unused domains a dialog lists as choices. */
const MOST_CHOICES = 5;

/** Some edits, and what an operator should know about them. */
export interface Edits {
  edits: PartEdit[];
  warnings: string[];
}

export function joined(...all: Partial<Edits>[]): Edits {
  return { edits: all.flatMap(({ edits = [] }) => edits), warnings: all.flatMap(({ warnings = [] }) => warnings) };
}

export class DomainLinks {
  readonly unused: ArmId[];
  readonly routesOn: (domain: ArmId) => Part[];
  readonly policiesOn: (host: ArmId) => Part[];
  readonly #policiesInState: (host: ArmId) => Part[];
  readonly #whyOffLimits: WhyOffLimits;
  readonly #settled: SettledProfile;

  constructor(settled: SettledProfile) {
    const { live, declared, report } = settled;
    this.#settled = settled;
    this.#whyOffLimits = offLimitsIn(
      report,
      partsOf(declared, 'security-policy').map(({ owner }) => owner),
    );
    this.routesOn = byHost(live.parts, 'route', domainsOf);
    this.policiesOn = byHost(live.parts, 'security-policy', protectedBy);
    this.#policiesInState = byHost(declared, 'security-policy', protectedBy);
    this.unused = partsOf(live.parts, 'custom-domain')
      .filter(({ id, provisioning }) => this.routesOn(id).length === 0 && provisioning !== 'Deleting')
      .slice(0, MOST_CHOICES)
      .map(({ id }) => id);
  }

  /** The domains that exist, that state has on the route, and that live has not. */
  lostBy(route: Part): ArmId[] {
    const { differences = [], absorbed = [] } = reportAbout(this.#settled, route.id) ?? {};
    const lost = [...differences, ...absorbed].flatMap(({ kind, path, state }) =>
      kind === 'removed' && path[0] === DOMAINS && typeof state === 'string' ? [state] : [],
    );
    const { parts } = this.#settled.live;
    return [...new Set(lost)].flatMap((name) => parts.get(referent(route.id, 'custom-domain', name).key)?.id ?? []);
  }

  hostOf(id: ArmId): string {
    return hostName(spelled(this.#settled, id), this.#settled.live);
  }

  namesOf(domains: readonly ArmId[]): string {
    return quotedList(domains.map((domain) => this.hostOf(domain)));
  }

  /** A linked domain joins the security policy that state has it in or, for a new link, the route's own. */
  linking(domain: ArmId, routes: readonly Part[]): Edits {
    const name = shortName(domain.path);
    const isNew = ({ id }: Part): boolean => {
      const state = this.#settled.declared.get(id.key);
      return !state || !includes(domainsOf(state), domain);
    };
    const ofRoutes = routes.filter(isNew).flatMap(hostsOf).flatMap(this.policiesOn);
    const edits = routes.map(({ id }) => ({ id, path: [DOMAINS, name], to: name }));
    return joined(this.protecting(domain, [...this.#policiesInState(domain), ...ofRoutes]), { edits });
  }

  /** Puts a host that has no WAF into the first of the policies, unless that is ignored or held. */
  protecting(host: ArmId, [policy]: readonly Part[]): Partial<Edits> {
    const { declared, live } = this.#settled;
    if (!policy || this.policiesOn(host).length > 0) return {};
    const { id } = policy;
    const path = protectionOf(host);
    const why = this.#whyOffLimits({ resource: declared.get(id.key)?.owner.key ?? '', path });
    const warning = `No WAF protects ${this.namesOf([host])} afterwards. It does not join ${titleOf(id)}, where that is ${why}.`;
    if (why) return { warnings: [warning] };
    const to = group([['cdn_frontdoor_domain_id', shortName(host.path)]]);
    return live.parts.has(id.key) ? { edits: [{ id, path, to }] } : {};
  }

  /** A security policy must cover something, so one that would cover only this domain after `earlier` goes with it. */
  deleting(domain: ArmId, earlier: readonly PartEdit[]): PartEdit[] {
    const isKept = (policy: Part): boolean =>
      protectedBy(policy).length > 1 || earlier.some(({ id }) => id.key === policy.id.key);
    return [
      ...this.routesOn(domain).map(({ id }) => ({ id, path: [DOMAINS, shortName(domain.path)] })),
      ...this.policiesOn(domain).map((policy) => ({ id: policy.id, path: isKept(policy) ? protectionOf(domain) : [] })),
      { id: domain, path: [] },
    ];
  }
}

function byHost(profile: Profile, kind: Kind, hostsIn: (part: Part) => ArmId[]): (host: ArmId) => Part[] {
  const links = partsOf(profile, kind).flatMap((part) => hostsIn(part).map(({ key }) => ({ key, part })));
  const index = groupBy(links, ({ key }) => key);
  return ({ key }) => index.get(key)?.map(({ part }) => part) ?? [];
}

function protectionOf(host: ArmId): Path {
  return [...PROTECTED_DOMAINS, shortName(host.path)];
}
