// What is wrong in Front Door's own terms. Each finding is reported on a part that a state manages.

import type { Finding } from '../../../core/diff/finding.ts';
import type { Raised } from '../../../core/diff/outage.ts';
import type { Serving } from '../../../core/diff/report.ts';
import { quoted } from '../../../core/text/words.ts';
import { type Path, textAt, valueAt } from '../../../core/value/value.ts';
import { PROTECTED_DOMAINS } from '../fields/protection.ts';
import { type ArmId, KINDS, shortName, titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { isIgnored } from '../kinds/declared.ts';
import {
  DEFAULT_DOMAIN,
  DOMAINS,
  hasDefaultDomain,
  hostsOf,
  includes,
  isEnabled,
  originGroupOf,
  referencesOf,
  servedBehind,
} from '../profile.ts';
import { gapAmong, gapUnder, hostName, type Live, type LivePart, type StateAndLive } from '../read/live.ts';
import { unprotectedDomains } from './unprotected-domains.ts';
import { unrecordedExceptions } from './waf-exceptions.ts';
import { isDetection, onlyLogs, switchedOff } from './waf-modes.ts';

export const WITHOUT_WAF = 'azure/domain-without-waf';

const STUCK_VALIDATIONS = ['Rejected', 'TimedOut', 'InternalError'];

/** The hosts from which a route leads to an enabled origin. */
export function servedHosts({ parts }: Live): ArmId[] {
  return parts.activeRoutes().flatMap((route) => (parts.hasEnabledOrigin(originGroupOf(route)) ? hostsOf(route) : []));
}

export function isProfileDisabled({ parts }: Live): boolean {
  return textAt(parts.ofKind('profile')[0]?.fields, 'resource_state') === 'Disabled';
}

/** Whether the configuration leads any request to an origin. */
export function servingOf(live: Live): Serving {
  if (isProfileDisabled(live)) return 'no';
  if (servedHosts(live).length > 0) return 'yes';
  return gapAmong(live, 'endpoint', 'route', 'origin-group', 'origin') ? 'unknown' : 'no';
}

export function findingsAboutManaged(sides: StateAndLive): Raised[] {
  const { declared, live } = sides;
  const raised = declared.all.flatMap((state) => {
    const part = live.parts.get(state.id);
    const findings = part
      ? [
          ...switches(state, part, live),
          ...deadEnds(part, sides),
          ...statuses(part),
          ...weakened(state, part),
          ...unrecordedExceptions(state, part),
        ]
      : [];
    if (state.id.kind === 'security-policy') findings.push(...unprotected(state, live));
    return findings.map((finding) => ({ ...finding, resource: state.owner.key }));
  });
  return [
    ...raised,
    ...unprotectedDomains(sides),
    ...(raised.some(({ severity }) => severity === 'critical') ? [] : notServing(sides)),
  ];
}

/** Whether state has `value` at `path`, and nothing else owns that path. */
function insists({ fields, owner }: Declared, path: Path, value: boolean): boolean {
  return valueAt(fields, ...path) === value && !isIgnored(owner, path);
}

function switches(state: Declared, part: LivePart, live: Live): Finding[] {
  const { kind, name, parent } = part.id;
  const findings: Finding[] = [];
  if ((kind === 'endpoint' || kind === 'route') && insists(state, ['enabled'], true) && !isEnabled(part)) {
    findings.push({
      rule: `azure/${kind}-disabled`,
      severity: kind === 'endpoint' || servingOf(live) === 'no' ? 'critical' : 'high',
      path: ['enabled'],
      title: `The ${titleOf(part.id)} is disabled`,
      message: `The ${titleOf(part.id)} is enabled in state and disabled in Azure, so ${kind === 'endpoint' ? 'none of its routes answer' : 'it takes no requests'}.`,
    });
  }
  if (parent && insists(state, [DEFAULT_DOMAIN], false) && hasDefaultDomain(part)) {
    const isBare = live.parts.policiesOn(parent).length === 0 && !gapAmong(live, 'security-policy');
    findings.push({
      rule: 'azure/default-domain-exposed',
      severity: 'high',
      path: [DEFAULT_DOMAIN],
      title: `The default domain is open on ${quoted(name)}`,
      message: `The ${titleOf(part.id)} answers on ${hostName(parent, live)}, which state keeps off.${isBare ? ' No WAF protects that host.' : ''}`,
    });
  }
  return findings;
}

function deadEnds(part: LivePart, sides: StateAndLive): Finding[] {
  const { declared, live } = sides;
  const { id } = part;
  if (id.kind === 'origin-group') return withoutOrigin(id, sides);
  if (id.kind !== 'route' || !isEnabled(part)) return [];
  const originGroup = originGroupOf(part);
  const ofUnmanagedGroup = originGroup && !declared.has(originGroup) ? withoutOrigin(originGroup, sides) : [];
  if (hostsOf(part).length > 0) return ofUnmanagedGroup;
  const withoutDomain: Finding = {
    rule: 'azure/route-without-domain',
    severity: servingOf(live) === 'no' ? 'critical' : 'high',
    path: [],
    covers: [{ path: [DOMAINS] }, { path: [DEFAULT_DOMAIN] }],
    title: `The ${titleOf(id)} has no domain`,
    message: `The ${titleOf(id)} has no custom domain and its default domain is off, so no request reaches it.`,
  };
  return [withoutDomain, ...ofUnmanagedGroup];
}

function withoutOrigin(originGroup: ArmId, { declared, live }: StateAndLive): Finding[] {
  if (live.parts.hasEnabledOrigin(originGroup) || gapUnder(live, originGroup)) return [];
  const routes = live.parts.activeRoutes();
  const attached = routes.flatMap(referencesOf);
  const isAttached = ({ id }: LivePart): boolean => includes(attached, (id.kind === 'rule' && id.parent) || id);
  const users = live.parts.usersOf(originGroup);
  const user = users.find((part) => routes.includes(part)) ?? users.find(isAttached);
  if (!user) return [];
  return [
    {
      rule: 'azure/no-enabled-origin',
      severity: user.id.kind === 'route' ? 'critical' : 'high',
      path: [],
      covers: declared
        .childrenOf(originGroup)
        .flatMap(({ owner }) => [[], ['enabled']].map((path) => ({ resource: owner.key, path }))),
      title: `The ${titleOf(originGroup)} has no enabled origin`,
      message: `The ${titleOf(user.id)} sends requests to ${titleOf(originGroup)}, which has no enabled origin, so they fail.`,
    },
  ];
}

function unprotected(policy: Declared, live: Live): Finding[] {
  if (gapAmong(live, 'security-policy')) return [];
  return servedBehind(policy, live.parts)
    .filter((host) => live.parts.policiesOn(host).length === 0)
    .map(
      (host): Finding => ({
        rule: WITHOUT_WAF,
        severity: 'high',
        path: [...PROTECTED_DOMAINS, shortName(host.path)],
        title: `${hostName(host, live)} has lost its WAF`,
        message: `State protects ${hostName(host, live)} with ${titleOf(policy.id)}. In Azure it is served, and no security policy covers it.`,
      }),
    )
    .filter(({ path }) => !isIgnored(policy.owner, path));
}

function weakened({ owner }: Declared, part: LivePart): Finding[] {
  const { id, fields } = part;
  if (id.kind !== 'firewall-policy') return [];
  const logging = isDetection(valueAt(fields, 'mode')) ? [onlyLogs(id, ['mode'])] : [];
  const off = isEnabled(part) ? [] : [switchedOff(id, ['enabled'])];
  return [...off, ...logging].filter(({ path }) => !isIgnored(owner, path));
}

function statuses({ id, fields, provisioning }: LivePart): Finding[] {
  const findings: Finding[] = [];
  const validation = textAt(fields, 'validation_state') ?? '';
  if (STUCK_VALIDATIONS.includes(validation)) {
    findings.push({
      rule: 'azure/domain-validation-failed',
      severity: 'high',
      path: [],
      title: `The ${titleOf(id)} failed validation`,
      message: `Validation of ${titleOf(id)} ended as ${validation}, so its certificate cannot be issued or renewed. Regenerate the token and update the _dnsauth TXT record.`,
    });
  } else if (validation === 'PendingRevalidation') {
    findings.push({
      rule: 'azure/domain-needs-revalidation',
      severity: 'high',
      path: [],
      title: `The ${titleOf(id)} must be validated again`,
      message: `Azure will not renew the certificate of ${titleOf(id)} until it is validated again. Regenerate the token and update the _dnsauth TXT record.`,
    });
  } else if (validation === 'Pending') {
    findings.push({
      rule: 'azure/domain-validation-pending',
      severity: 'info',
      path: [],
      title: `The ${titleOf(id)} awaits validation`,
      message: `Azure is waiting for the _dnsauth TXT record of ${titleOf(id)}.`,
    });
  }
  if (provisioning === 'Failed') {
    findings.push({
      rule: 'azure/provisioning-failed',
      severity: 'high',
      path: [],
      title: `The last change to ${titleOf(id)} failed`,
      message: `Azure could not provision this ${KINDS[id.kind].noun}, so the edge may not have what the API shows. The Activity Log has the cause.`,
    });
  }
  return findings;
}

/** A refresh copies an outage into state, after which no other finding speaks of it. */
function notServing({ declared, live }: StateAndLive): Raised[] {
  const [owner] = declared.ofKind('profile', 'endpoint', 'route');
  const hasRoutes = declared.ofKind('route').length + live.parts.ofKind('route').length > 0;
  if (!owner || !live.parts.has(owner.id) || !hasRoutes || servingOf(live) !== 'no') return [];
  return [
    {
      resource: owner.owner.key,
      rule: 'azure/not-serving',
      severity: 'critical',
      path: [],
      title: 'Nothing is served',
      message:
        'No enabled route leads from a domain to an enabled origin. If that is meant, list the profile as standby.',
    },
  ];
}
