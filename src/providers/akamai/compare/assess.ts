import type { Finding } from '../../../core/diff/finding.ts';
import { reportOn } from '../../../core/diff/new-report.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { driftIn } from '../../../core/diff/unapplied.ts';
import { explain } from '../../../core/failure.ts';
import { numberAt } from '../../../core/value/value.ts';
import type { Comparison, ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { AkamaiClient, kindOf } from '../api/client.ts';
import { activationFindings, includeDrifted, NO_HOSTNAMES } from '../findings/index.ts';
import { notesOf } from '../history/notes.ts';
import { historyStampOf } from '../history/records.ts';
import { inWords, NETWORKS } from '../ids.ts';
import { mainOf } from '../kinds/index.ts';
import { activeVersion, underWayOn } from '../read/activations.ts';
import { hasVersionedHostnames, type LiveAsset } from '../read/asset-reader.ts';
import { reachOf } from '../repair/index.ts';
import { factsOf, type ReadAsset } from '../repair/settled.ts';
import { type AssetComparison, compareAsset } from './asset.ts';
import { includesIn, managedInclude } from './content.ts';
import { productionBuckets, readHostnames, UNMANAGED_BUCKET } from './hostnames.ts';
import { stagesOf } from './stages.ts';
import { activationFor, ownerOf, type VersionRoles, versionRolesOf } from './version-roles.ts';

/** Everything about one property or include that exists. */
export async function assessAsset(service: ManagedService, live: LiveAsset, context: ReadContext): Promise<Comparison> {
  const { mask, purpose } = context;
  const [now, client] = [context.clock.now(), new AkamaiClient(context.http)];
  const isProperty = kindOf(service.id) === 'properties';
  const roles = versionRolesOf(service, live);
  const main = mainOf(service);
  const owner = ownerOf(service, roles);

  let compared: AssetComparison | undefined;
  let ofOwner: Partial<ResourceReport> = {};
  try {
    compared = owner && (await compareAsset({ owner, live, roles, known: service.knownFindings, context }));
    const includes = compared && isProperty ? includesIn(compared.served) : [];
    const managed = includes.flatMap((reference) => managedInclude(reference, context) ?? []);
    if (compared)
      ofOwner = {
        ...compared.comparison,
        ...(compared.fault && { status: 'unknown', reason: compared.fault }),
        findings: [...compared.findings, ...(await includeFindings(managed, service, context))],
      };
  } catch (error) {
    ofOwner = { status: 'unknown', reason: explain(error) };
  }
  const resources = await Promise.all(
    service.resources.map((resource) => {
      // An activation has no fields of its own: a moved version shows as changed rules, on the property.
      const reason = resource.fault ?? ofOwner.reason;
      return (
        context.comparePlain(resource, service) ??
        reportOn(resource, resource === owner ? ofOwner : reason ? { status: 'unknown', reason } : {})
      );
    }),
  );
  const ofVersion = resources.find(({ key }) => key === owner?.key);
  // Known without the rules, so reported even when those could not be read.
  (ofVersion ?? resources[0])?.findings.unshift(...activationFindings(service, live, roles, now));

  const label = (version: number | undefined): string | undefined =>
    version === undefined ? undefined : `v${version}`;
  const sources = productionBuckets(service.resources, resources);
  if (owner && ofVersion && hasVersionedHostnames(live.asset))
    sources.push({ expected: compared?.expected ?? owner.fields, report: ofVersion });
  else if (isProperty && sources.length === 0) ofVersion?.notCompared.push(UNMANAGED_BUCKET);
  const hasHostnames = !resources.some(({ findings }) => findings.includes(NO_HOSTNAMES));
  const isServing = roles.network === 'PRODUCTION' && roles.active !== undefined && hasHostnames;
  const note = notesOf(service, live, mask)(label(roles.active));
  const by = live.versions.find(({ version }) => version === roles.active)?.updatedByUser || undefined;
  const report: Comparison['report'] = {
    consoleUrl:
      isProperty && live.asset.assetId
        ? `https://control.akamai.com/apps/property-manager/#/property/${encodeURIComponent(live.asset.assetId)}?gid=${encodeURIComponent(live.asset.groupId)}`
        : undefined,
    serving: !isProperty ? 'not-applicable' : isServing ? 'yes' : 'no',
    versions: {
      served: label(roles.active),
      state: label(roles.intended ?? roles.described),
      compared: label(roles.served),
      setAside: label(setAsideIn(roles)),
    },
    ...(note && { authorsNote: { note, by } }),
    stages: main && !main.fault ? await stagesOf(main, live, roles, mask) : undefined,
    notes: [...movedVersions(service, live), ...laterVersion(roles)],
    resources,
  };
  // Only a dialog shows it, so a scan does not ask.
  const reach = isProperty || purpose === 'scan' ? [] : await reachOf(live.asset, client);
  const read: ReadAsset = { service, live, roles, reach, client, mask, now };
  return {
    report,
    hostnames: isProperty && roles.network === 'PRODUCTION' ? readHostnames(sources) : undefined,
    live: compared?.fault ? read : { ...read, compared },
    versionCheck: compared?.versionCheck,
    measure: owner && compared && roles.isRolledBack ? { resource: owner.key, fields: compared.expected } : undefined,
    facts: factsOf(live),
    historyStamp: historyStampOf(live),
    isActivating: underWayOn('PRODUCTION', live) !== undefined,
  };
}

/** An include is activated on its own, so it changes its parents' traffic without touching their versions. */
async function includeFindings(
  includes: ManagedService[],
  service: ManagedService,
  { assess }: ReadContext,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const include of includes) {
    const { report, versionCheck } = await assess(include);
    const { id } = report;
    const hasDrifted = report.resources.some(
      ({ differences, findings }) =>
        driftIn({ differences, unapplied: versionCheck?.differences }).some(({ path }) => path[0] === 'rules') ||
        findings.some(({ severity }) => severity === 'high'),
    );
    if (hasDrifted) findings.push(includeDrifted(id, report.name));
    // An include that cannot be read shows that in its own row, and leaves this finding as it was.
    else if (report.resources.some(({ status }) => status === 'unknown'))
      findings.push(...service.knownFindings.filter(({ path }) => path[1] === id));
  }
  return findings;
}

function movedVersions(service: ManagedService, live: LiveAsset): string[] {
  return NETWORKS.flatMap((network) => {
    const active = activeVersion(network, live);
    const intended = numberAt(activationFor(network, service)?.fields, 'version');
    return active && intended && active !== intended
      ? [`v${active} is active on ${inWords(network)}, and state's activation names v${intended}.`]
      : [];
  });
}

function setAsideIn({ described, intended, isPending }: VersionRoles): number | undefined {
  return isPending || (intended !== undefined && described !== intended) ? described : undefined;
}

function laterVersion({ described, intended, isPending, isRolledBack, network }: VersionRoles): string[] {
  if (isRolledBack)
    return [
      `State holds v${described}, and its activation names v${intended}. So ${inWords(network)} is compared with v${intended}.`,
    ];
  return isPending
    ? [`State holds v${described}, which it has not activated on ${inWords(network)} yet. That is pending, not drift.`]
    : [];
}
