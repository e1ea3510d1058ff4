// Which routes and security policies have which domains, and the edits that change that.

import { oncePerObject, unique } from '../../../core/collections.ts';
import { quotedList } from '../../../core/text/words.ts';
import { group, type Path } from '../../../core/value/value.ts';
import { offLimitsIn } from '../../kit/repair/off-limits.ts';
import { PROTECTED_DOMAINS } from '../fields/protection.ts';
import { type ArmId, type Kind, referent, shortName, titleOf } from '../ids.ts';
import { DOMAINS, hostsOf, includes, type Part, type Profile, protectedBy } from '../profile.ts';
import { hostName } from '../read/live.ts';
import type { PartEdit } from './edits.ts';
import { differencesIn, reportAbout, type SettledProfile, spelled } from './settled.ts';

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

/** The parts that Azure is not deleting already. */
export function remaining({ live }: SettledProfile, kind: Kind): Part[] {
  return live.parts.ofKind(kind).filter(({ provisioning }) => provisioning !== 'Deleting');
}

export const unusedDomains = oncePerObject((settled: SettledProfile): ArmId[] =>
  remaining(settled, 'custom-domain')
    .flatMap(({ id }) => (settled.live.parts.usersOf(id, 'route').length === 0 ? id : []))
    .slice(0, MOST_CHOICES),
);

/** The domains that exist, that state has on the route, and that live has not. */
export function domainsLostBy({ id }: Part, settled: SettledProfile): ArmId[] {
  const lost = differencesIn(reportAbout(settled, id)).flatMap(({ kind, path, state }) =>
    kind === 'removed' && path[0] === DOMAINS && typeof state === 'string' ? [state] : [],
  );
  return unique(lost).flatMap((name) => settled.live.parts.get(referent(id, 'custom-domain', name))?.id ?? []);
}

export function namesOf(hosts: readonly ArmId[], settled: SettledProfile): string {
  return quotedList(hosts.map((host) => hostName(spelled(settled, host), settled.live)));
}

/** A linked domain joins the security policy that state has it in or, for a new link, the route's own. */
export function linking(domain: ArmId, routes: readonly Part[], settled: SettledProfile): Edits {
  const { declared, live } = settled;
  const name = shortName(domain.path);
  const linkedInState = declared.usersOf(domain).map(({ id }) => id);
  const hosts = routes.filter(({ id }) => !includes(linkedInState, id)).flatMap(hostsOf);
  const policies = [...declared.policiesOn(domain), ...hosts.flatMap((host) => live.parts.policiesOn(host))];
  const edits = routes.map(({ id }) => ({ id, path: [DOMAINS, name], to: name }));
  return joined(protecting(domain, policies, settled), { edits });
}

/** Puts a host that has no WAF into the first of the policies, unless that is ignored or held. */
export function protecting(host: ArmId, [policy]: readonly Part[], settled: SettledProfile): Partial<Edits> {
  const { declared, live, report } = settled;
  if (!policy || live.parts.policiesOn(host).length > 0) return {};
  const { id } = policy;
  const [owner, path] = [declared.get(id)?.owner, protectionOf(host)];
  const why = owner && offLimitsIn(report, [owner])({ resource: owner.key, path });
  const warning = `No WAF protects ${namesOf([host], settled)} afterwards. It does not join ${titleOf(id)}, where that is ${why}.`;
  if (why) return { warnings: [warning] };
  const to = group([['cdn_frontdoor_domain_id', shortName(host.path)]]);
  return live.parts.has(id) ? { edits: [{ id, path, to }] } : {};
}

/** A security policy must cover something, so one that would cover only this domain after `earlier` goes with it. */
export function deleting(domain: ArmId, earlier: readonly PartEdit[], live: Profile): PartEdit[] {
  const isKept = (policy: Part): boolean =>
    protectedBy(policy).length > 1 || earlier.some(({ id }) => id.key === policy.id.key);
  return [
    ...live.usersOf(domain, 'route').map(({ id }) => ({ id, path: [DOMAINS, shortName(domain.path)] })),
    ...live.policiesOn(domain).map((policy) => ({ id: policy.id, path: isKept(policy) ? protectionOf(domain) : [] })),
    { id: domain, path: [] },
  ];
}

function protectionOf(host: ArmId): Path {
  return [...PROTECTED_DOMAINS, shortName(host.path)];
}
