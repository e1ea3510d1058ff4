// Protection that a new version would lack: behaviors of its tree, and the TLS settings of its hostnames.

import { groupBy } from '../../../core/collections.ts';
import type { UnplacedHazard } from '../../../core/review/hazard.ts';
import {
  CHECK_INTENT,
  checkSafeguards,
  descends,
  removed,
  type Safeguard,
  securityHeader,
  shrunk,
  switchedOff,
} from '../../../core/review/safeguard.ts';
import { quoted } from '../../../core/text/words.ts';
import { own } from '../../../core/value/json.ts';
import { type Group, isGroup, type Path, textAt, valueAt } from '../../../core/value/value.ts';
import { checkElements } from '../../kit/hazards/elements.ts';
import { type ChangeResults, onUpdate } from '../../kit/hazards/rules.ts';
import { behaviorsIn, type Node, type RuleNode, ruleNode } from '../tree/nodes.ts';
import type { Edit } from './content.ts';
import { nameOf } from './production.ts';
import { covers, type Scope, scopeOf } from './scope.ts';

const PROTECTION_REMOVED = 'akamai/protection-removed';
export const TLS_WEAKENED = 'akamai/tls-weakened';

/** What each behavior is there for. */
const PROTECTIVE: Readonly<Record<string, string>> = {
  clientCertificateAuth: 'the check of client certificates',
  denyAccess: 'the denial of access',
  edgeOriginAuthorization: 'the cookie that proves Akamai to the origin',
  enforceMtlsSettings: 'mutual TLS',
  enhancedProxyDetection: 'proxy detection',
  g2oheader: 'the signature that proves Akamai to the origin',
  mtlsOriginKeystore: 'mutual TLS to the origin',
  originIpAcl: "the origin's address list",
  requestControl: 'Request Control',
  segmentedContentProtection: 'the protection of media segments',
  siteShield: 'Site Shield',
  verifyJsonWebToken: 'the check of web tokens',
  verifyJsonWebTokenForDcp: 'the check of web tokens',
  verifyTokenAuthorization: 'token authorization',
  webApplicationFirewall: 'the WAF',
};

/** A behavior is idle where one of these is false. */
const SWITCHES = ['enabled', 'enable', 'failureResponse', 'enableAuthSet'];

/** One use of a protective behavior. */
interface Defence {
  purpose: string;
  isHeader?: boolean;
  path: Path;
  scope: Scope;
}

export const HOSTNAME_TLS_RULE = onUpdate({ property: [], 'hostname-bucket': [] }, ({ address, before, after }) =>
  checkElements(HOSTNAME, { address, name: nameOf(before), before: before.fields, after: after.fields }, 'hostnames'),
);

export function weakenedTree({ address, before, after, differences, isServed }: Edit): ChangeResults {
  const [was, becomes] = [valueAt(before.fields, 'rules'), valueAt(after.fields, 'rules')];
  if (!isGroup(was) || !isGroup(becomes) || differences.length === 0) return [];
  const byPurpose = (tree: Group): Map<string, Defence[]> =>
    groupBy(defencesIn(ruleNode(tree), ['rules'], []), ({ purpose }) => purpose);
  const remaining = byPurpose(becomes);
  const name = nameOf(before);

  const lost = [...byPurpose(was)].flatMap(([purpose, earlier]): UnplacedHazard[] => {
    const kept = remaining.get(purpose) ?? [];
    return earlier
      .filter(({ scope }) => !kept.some((other) => covers(other.scope, scope)))
      .map(({ path, isHeader }) => {
        const isNarrowed = kept.length >= earlier.length;
        const rule = path.length > 3 ? `rule ${quoted(path.at(-3) ?? '')}` : 'the default rule';
        return {
          rule: isHeader ? 'akamai/security-header-removed' : PROTECTION_REMOVED,
          severity: isNarrowed || isHeader || !isServed ? 'medium' : 'high',
          path,
          title: `The ${name} ${isNarrowed ? 'narrows' : 'loses'} ${purpose}`,
          message: `Once the new version is active, ${isNarrowed ? 'some ' : ''}requests that ${rule} handles ${isNarrowed ? 'may ' : ''}go without ${purpose}.`,
          advice: CHECK_INTENT,
        };
      });
  });

  const options = differences.flatMap(({ path }) => {
    const safeguards = own(OPTIONS, path.at(-1) ?? '');
    const at = path.slice(0, -1);
    const sides = { before: valueAt(before.fields, ...at), after: valueAt(after.fields, ...at) };
    return safeguards && sides.after ? checkSafeguards(safeguards, { address, name, at, ...sides }) : [];
  });
  return [...lost, ...downgrades(was, becomes, name), ...options];
}

function defencesIn(rule: RuleNode, path: Path, outer: Scope): Defence[] {
  const scope = [...outer, ...scopeOf(rule)];
  const here = rule.behaviors.flatMap((behavior) => {
    const isIdle = SWITCHES.some((option) => valueAt(behavior.fields, option) === false);
    const about = isIdle ? undefined : purposeOf(behavior, scope);
    return about ? [{ ...about, path: [...path, 'behaviors', behavior.key], scope }] : [];
  });
  return [...here, ...rule.children.flatMap((child) => defencesIn(child, [...path, child.key], scope))];
}

function purposeOf({ name, fields }: Node, scope: Scope): Pick<Defence, 'purpose' | 'isHeader'> | undefined {
  const option = (key: string): string | undefined => textAt(fields, key);
  if (name === 'httpStrictTransportSecurity')
    return option('maxAge') === 'ZERO_MINS' ? undefined : { purpose: 'Strict-Transport-Security', isHeader: true };
  if (name === 'modifyOutgoingResponseHeader') {
    const header = option('action') === 'DELETE' ? undefined : securityHeader(option('customHeaderName'));
    return header ? { purpose: header, isHeader: true } : undefined;
  }
  const isForPlainHttp = (): boolean =>
    scope
      .flat()
      .some((criterion) => criterion.name === 'requestProtocol' && textAt(criterion.fields, 'value') === 'HTTP');
  const isToHttps = name === 'redirect' ? option('destinationProtocol') === 'HTTPS' : name === 'redirectplus';
  const purpose = isToHttps && isForPlainHttp() ? 'the redirect to HTTPS' : own(PROTECTIVE, name);
  return purpose ? { purpose } : undefined;
}

/** This behavior takes protection away by being there. */
function downgrades(was: Group, becomes: Group, name: string): UnplacedHazard[] {
  const allows = (tree: Group): boolean =>
    behaviorsIn(tree).some((one) => one.name === 'allowHTTPSDowngrade' && valueAt(one.fields, 'enabled') === true);
  if (allows(was) || !allows(becomes)) return [];
  const message = `With allowHTTPSDowngrade, ${name} sends HTTPS requests on to the origin in clear.`;
  const title = 'The origin is reached without TLS';
  return [{ rule: TLS_WEAKENED, severity: 'high', path: ['rules'], title, message, advice: CHECK_INTENT }];
}

/** By the option or field, wherever in the tree it is. */
const OPTIONS: Readonly<Record<string, readonly Safeguard[]>> = {
  is_secure: [
    {
      path: ['is_secure'],
      rule: TLS_WEAKENED,
      severity: 'high',
      weakens: switchedOff,
      title: 'The property is no longer marked as secure',
      effect: 'Its hostnames may lose their own certificates.',
    },
  ],
  minTlsVersion: [
    {
      path: ['minTlsVersion'],
      rule: TLS_WEAKENED,
      severity: 'medium',
      weakens: descends(['TLSV1_1', 'DYNAMIC', 'TLSV1_2', 'TLSV1_3'], 'DYNAMIC'),
      title: "An origin's minimum TLS version is lowered",
      effect: 'Connections to the origin may use an older version.',
    },
  ],
};

const HOSTNAME: readonly Safeguard[] = [
  {
    path: ['mtls'],
    rule: TLS_WEAKENED,
    severity: 'high',
    weakens: removed,
    title: 'A hostname no longer demands client certificates',
    effect: 'Clients get in without one.',
  },
  {
    path: ['tls_configuration', 'disallowed_tls_versions'],
    rule: TLS_WEAKENED,
    severity: 'high',
    weakens: shrunk,
    title: 'A hostname accepts more versions of TLS',
    effect: 'Clients may use a version that is refused now.',
  },
];
