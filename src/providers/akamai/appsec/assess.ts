// Compares state with the version on production. The provider reads and writes the latest, which may be ahead of that.

import { compareResource } from '../../../core/diff/compare-resource.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { missingFinding } from '../../../core/diff/finding.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import { reportOn } from '../../../core/diff/new-report.ts';
import type { ResourceReport, Unmanaged } from '../../../core/diff/report.ts';
import { explain, fallBackOn } from '../../../core/failure.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { contentHash } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { group, isSameValue, keysAt, numberAt, textAt } from '../../../core/value/value.ts';
import type { Comparison, ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { underWayOn } from './activations.ts';
import { between, comparedWith, fromState, isUnmanaged, type PartChange } from './changes.ts';
import { type Content, claimsOf, keyOf, type Part, parentsOf, partIn } from './content.ts';
import { ACTIVATION, CONFIGURATION } from './fields.ts';
import { findingsOf } from './findings.ts';
import { partId } from './ids.ts';
import { isKind, KINDS, labelOf } from './kinds.ts';
import { activationFor, type LiveConfig, type ReadConfig } from './live.ts';
import { stagesOf } from './stages.ts';

/** How far back to look for a version that matches state. */
const EARLIER_VERSIONS = 3;

export async function assess(service: ManagedService, live: LiveConfig, context: ReadContext): Promise<Comparison> {
  const { mask } = context;
  const { config, activations, served, named } = live;
  const compared = await live.content(served[0] ?? config.latestVersion);
  const differing = fromState(compared, service.resources, mask);
  // Without the latest version, drift cannot be told from what waits to be activated.
  const reading = live.content(config.latestVersion);
  const [latest, namedContent] = await Promise.all([
    differing.length > 0 ? reading : reading.catch(fallBackOn(undefined)),
    named === undefined ? undefined : live.content(named),
  ]);
  const draft = latest && !served.includes(latest.version) ? latest : undefined;
  const notActivated = notActivatedAmong(differing, draft, namedContent, mask);

  // The version before is always read, since state may have absorbed the drift from it.
  const before = served.slice(1, 1 + (differing.length > 0 ? EARLIER_VERSIONS : 1));
  const others = await Promise.all(before.map((version) => live.content(version).catch(fallBackOn(undefined))));
  const earlier = [namedContent, ...(served.length > 0 ? [compared] : []), ...others].flatMap((one) => one ?? []);
  const read: ReadConfig = { service, live, mask, compared, latest, notActivated, earlier };

  const managed = new Set(service.resources.map(keyOf));
  const [reports, stages] = await Promise.all([
    Promise.all(
      service.resources.map(
        async (resource) =>
          context.comparePlain(resource, service, live.stamp) ?? reportOf(resource, read, namedContent, managed),
      ),
    ),
    stagesOf(service, live, mask),
  ]);
  const findings = findingsOf(read);
  const label = (version: number | undefined): string | undefined => (version ? `v${version}` : undefined);
  return {
    report: {
      serving: 'not-applicable',
      versions: { served: label(config.productionVersion), state: label(named), compared: label(compared.version) },
      stages,
      resources: reports.map((one, index) => (index > 0 ? one : { ...one, findings: [...one.findings, ...findings] })),
    },
    live: read,
    isActivating: underWayOn('PRODUCTION', activations) !== undefined,
    historyStamp: contentHash([live.stamp, activations.map(({ id, status }) => [id, status])]),
    unmanaged: unmanagedIn(read),
  };
}

/** A draft excuses only what it has put right, and never what production has lost since the version that state names. */
function notActivatedAmong(
  differing: readonly PartChange[],
  draft: Content | undefined,
  named: Content | undefined,
  mask: Mask,
): Set<string> {
  if (!draft) return new Set();
  const resources = differing.flatMap(({ resource }) => resource ?? []);
  const bySubject = (changes: readonly PartChange[]): Map<string, Difference> =>
    new Map(
      changes.flatMap(({ resource, differences }) =>
        differences.map((one) => [subjectOf(resource?.key ?? '', one), one]),
      ),
    );
  const inDraft = fromState(draft, resources, mask);
  const [stillThere, inNamed] = [bySubject(inDraft), named && bySubject(fromState(named, resources, mask))];
  const lacks = new Set(inDraft.filter(({ differences }) => differences[0]?.path.length === 0).map(keyOf));
  const waiting = [...bySubject(differing.filter((change) => !lacks.has(keyOf(change))))].filter(
    ([subject, { live }]) =>
      !stillThere.has(subject) && (!inNamed || (inNamed.has(subject) && isSameValue(inNamed.get(subject)?.live, live))),
  );
  return new Set(waiting.map(([subject]) => subject));
}

function reportOf(
  resource: Resource,
  read: ReadConfig,
  named: Content | undefined,
  managed: ReadonlySet<string>,
): ResourceReport {
  if (resource.fault) return reportOn(resource, { status: 'unknown', reason: resource.fault });
  try {
    const result = isKind('appsec-activation')(resource)
      ? compareActivation(resource, read, named)
      : comparePart(resource, read, managed);
    return reportOn(resource, result);
  } catch (error) {
    return reportOn(resource, { status: 'unknown', reason: explain(error) });
  }
}

function comparePart(resource: Resource, read: ReadConfig, managed: ReadonlySet<string>): Partial<ResourceReport> {
  const { live, compared, notActivated, mask } = read;
  const { name, description = '' } = live.config;
  const unversioned = isKind('appsec-configuration')(resource)
    ? normalise(CONFIGURATION, { name, description }, { side: 'live', mask })
    : undefined;
  const isWaiting = ({ path }: Pick<Difference, 'path'>): boolean =>
    notActivated.has(subjectOf(resource.key, { path }));
  const waiting = { reason: `It is in v${live.config.latestVersion}, which has not been activated on production.` };
  const comparison = comparedWith(compared, resource, mask, unversioned);
  if (comparison) {
    const { differences, notCompared } = comparison;
    return {
      ...comparison,
      differences: differences.filter((one) => !isWaiting(one)),
      notCompared: [...notCompared, ...differences.filter(isWaiting).map(({ path }) => ({ path, ...waiting }))],
    };
  }
  if (isWaiting({ path: [] })) return { notCompared: [{ path: [], ...waiting }] };
  const wentWithParent = parentsOf(resource).some((parent) => managed.has(keyOf(parent)) && !partIn(compared, parent));
  const noun = KINDS[resource.kind]?.noun ?? 'resource';
  const finding = missingFinding(noun, 'high', `v${compared.version} of its security configuration does not have it.`);
  return { status: 'missing', findings: wentWithParent ? [] : [finding] };
}

/** Another version's number is drift only where it brought changes that no other resource shows. Staging is never. */
function compareActivation(resource: Resource, read: ReadConfig, named: Content | undefined): Partial<ResourceReport> {
  const { service, compared, live, mask } = read;
  if (resource !== activationFor('PRODUCTION', service.resources) || !live.config.productionVersion) return {};
  if (!named) {
    const reason = `Akamai has no record of v${numberAt(resource.fields, 'version') ?? '?'} on production, so what no resource manages cannot be compared with it.`;
    return { notCompared: [{ path: ['version'], reason }] };
  }
  const hasMoved = named !== compared && between(named, compared, service.resources, mask).some(isUnmanaged);
  return hasMoved ? compareResource(ACTIVATION, resource, group([['version', compared.version]]), mask) : {};
}

/** What someone made by hand. Rules and attack groups are in every policy, so they count only with an exception. */
function unmanagedIn({ service, compared, live }: ReadConfig): Unmanaged[] {
  const claimed = new Set(service.resources.flatMap(claimsOf).map(keyOf));
  const isMade = ({ kind, fields }: Part): boolean =>
    /^appsec-(policy|match-target|rate-policy)$/.test(kind) || keysAt(fields, 'condition_exception').length > 0;
  const nameOf = ({ fields }: Part): string | undefined =>
    textAt(fields, 'security_policy_name') ?? textAt(fields, 'rate_policy', 'name');
  const { id: config, name = service.id, productionVersion } = live.config;
  const objects: { kind: string; id: string; name?: string; fullId?: string }[] = [
    ...[...compared.parts.values()].filter(isMade).map((part) => ({ ...part, name: nameOf(part) })),
    ...compared.customRules.map((rule) => ({ ...rule, kind: 'appsec-custom-rule' })),
    ...(productionVersion
      ? [
          {
            kind: 'appsec-activation',
            id: partId(config, 'PRODUCTION'),
            fullId: partId(config, productionVersion, 'PRODUCTION'),
          },
        ]
      : []),
  ];
  return objects
    .filter((object) => !claimed.has(keyOf(object)))
    .map((object) => ({
      provider: 'akamai',
      id: object.id,
      name: `${name}: ${object.name ?? labelOf(object)}`,
      serving: 'not-applicable',
      kind: object.kind,
      fullId: object.fullId,
    }));
}
