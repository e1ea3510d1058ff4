// Compares what a property or include serves with what it should, and finds the version that a repair can draw on.

import type { ResourceComparison } from '../../../core/diff/compare-resource.ts';
import type { Difference, NotCompared } from '../../../core/diff/difference.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { driftIn, type VersionCheck } from '../../../core/diff/unapplied.ts';
import { explain, Failure, fallBackOn } from '../../../core/failure.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, isGroup, keysAt, valueAt } from '../../../core/value/value.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { PartlyRead } from '../fields/content.ts';
import { CONTENT, INCLUDE, PROPERTY } from '../fields/tables.ts';
import { RULES_LOST, rulesLost } from '../findings/index.ts';
import { mainOf } from '../kinds/index.ts';
import { isFrozen, servedVersions } from '../read/activations.ts';
import { hasVersionedHostnames, type LiveAsset } from '../read/asset-reader.ts';
import { ruleCount } from '../tree/outline.ts';
import { compareContent, includesIn, managedInclude, overlaid } from './content.ts';
import type { VersionRoles } from './version-roles.ts';

/** How far back a loss that is already known is followed. A new one is judged by the previous version alone. */
const LOOK_BACK = 5;

const NEVER_HAD_HOSTNAMES: NotCompared = {
  path: ['hostnames'],
  reason: 'State has none and nothing is active. Akamai may fail to list the hostnames of such a property, and did.',
};

export interface EarlierVersion {
  version: number;
  content: Group;
}

/** A version that holds what should be served. */
export interface GoodVersion extends EarlierVersion {
  /** Only where state agrees with what is served, and not with this version: how the two differ. */
  changedSince?: Difference[];
}

export interface AssetComparison {
  comparison: ResourceComparison;
  findings: Finding[];
  served: Group;
  expected: Group;
  good?: GoodVersion;
  earlier: EarlierVersion[];
  versionCheck?: VersionCheck;
  /** Why the rules or the hostnames are unknown. All else is about the other of the two. */
  fault?: string;
}

export interface AssetInputs {
  /** The property or include, or its activation if no state holds the thing itself. */
  owner: Resource;
  live: LiveAsset;
  roles: VersionRoles;
  known: readonly Finding[];
  context: ReadContext;
}

export async function compareAsset(inputs: AssetInputs): Promise<AssetComparison> {
  const { owner, live, roles } = inputs;
  const { asset } = live;
  if (owner.fault) throw new Failure(owner.fault);
  if (Math.max(roles.described ?? 0, roles.intended ?? 0) > asset.latestVersion) {
    throw new Failure(
      'State names a version that Akamai does not list yet. Try again shortly, and check that this is the right account.',
    );
  }

  const served = await live.content(roles.served ?? roles.described ?? asset.latestVersion).catch((error) => {
    if (error instanceof PartlyRead) return error;
    throw error;
  });
  if (!(served instanceof PartlyRead)) return compareServed(inputs, served);

  const compared = await compareServed(inputs, served.content);
  const hasNone = roles.served === undefined && keysAt(compared.expected, 'hostnames').length === 0;
  if (!served.mayHaveNoHostnames || !hasNone) return { ...compared, fault: served.message };
  compared.comparison.notCompared.push(NEVER_HAD_HOSTNAMES);
  return compared;
}

async function compareServed(inputs: AssetInputs, served: Group): Promise<AssetComparison> {
  const { owner, live, roles, context } = inputs;
  const [{ asset }, { mask }] = [live, context];
  const { source, expected } = await measureOf(owner, live, roles);
  const table = hasVersionedHostnames(asset) ? PROPERTY : INCLUDE;
  // The product belongs to a version, and state has that of the one that it describes.
  const ofProduct = roles.isPending || roles.isRolledBack ? roles.described : (roles.served ?? roles.described);
  const productId = live.versions.find(({ version }) => version === (ofProduct ?? asset.latestVersion))?.productId;
  const about = { name: asset.name, groupId: asset.groupId, productId };
  const comparison =
    owner.kind === 'activation'
      ? compareContent(owner, withoutPlace(expected), served, mask, table)
      : compareContent(owner, expected, overlaid(served, normalise(table, about, { side: 'live', mask })), mask, table);

  const hasDrift = comparison.differences.some(({ path: [field = ''] }) => field in CONTENT);
  if (!hasDrift) {
    const inHistory = await lossInHistory(inputs, served);
    return { comparison, served, expected, ...inHistory, earlier: await servedEarlier(live, roles) };
  }
  const against = (content: Group): Difference[] => compareContent(owner, expected, content, mask).differences;
  const applied = await lastApplied(source, live, roles);
  const versionCheck = applied && {
    resource: owner.key,
    fields: Object.keys(CONTENT),
    ...('fault' in applied ? { differences: [], fault: applied.fault } : { differences: against(applied.content) }),
  };
  const drift = driftIn({ differences: comparison.differences, unapplied: versionCheck?.differences });
  const lost = rulesLost({ good: expected, differences: drift, version: source }, inputs);

  // A version has what state's normal form lacks, so a repair takes its values from one that still matches state.
  const earlier = await servedEarlier(live, roles);
  const draft = applied || !source ? undefined : await live.content(source).catch(fallBackOn(undefined));
  const good =
    applied && 'content' in applied
      ? applied
      : [...(source && draft ? [{ version: source, content: draft }] : []), ...earlier].find(
          ({ content }) => against(content).length === 0,
        );
  return { comparison, served, expected, good, earlier, versionCheck, findings: lost ? [lost] : [] };
}

/** The frozen version that state names or, where its activation never took effect, the one that it was to replace. */
async function lastApplied(
  named: number | undefined,
  { activations, content }: LiveAsset,
  { network, intended }: VersionRoles,
): Promise<EarlierVersion | { fault: string } | undefined> {
  if (named === undefined) return undefined;
  const history = servedVersions(network, activations);
  const hasFailed = named === intended && !history.includes(named);
  const version = hasFailed ? history.find((one) => one < named) : isFrozen(named, activations) ? named : undefined;
  if (version === undefined) return undefined;
  return content(version).then(
    (read) => ({ version, content: read }),
    (error) => ({ fault: explain(error) }),
  );
}

/** Drift that state has absorbed was seen before it was, so the version that it departed from has been kept. */
async function servedEarlier(live: LiveAsset, { network, served }: VersionRoles): Promise<EarlierVersion[]> {
  const versions = servedVersions(network, live.activations).filter((version) => version !== served);
  const kept = await Promise.all(
    versions.slice(0, LOOK_BACK).map(async (version) => ({ version, content: await live.kept(version) })),
  );
  return kept.flatMap(({ version, content }) => (content ? [{ version, content }] : []));
}

/** What should be served, and the version that it is from. */
export async function measureOf(
  owner: Resource,
  live: LiveAsset,
  roles: VersionRoles,
): Promise<{ source?: number; expected: Group }> {
  // Where state holds a later version, the measure is the version that the activation resource asks for.
  const isByVersion =
    roles.served !== undefined && (roles.isPending || roles.isRolledBack || owner.kind === 'activation');
  const source = isByVersion ? (roles.intended ?? roles.served) : roles.described;
  return {
    source,
    expected: isByVersion && source ? overlaid(owner.fields, await live.content(source)) : owner.fields,
  };
}

function withoutPlace({ entries: { group_id: _group, product_id: _product, ...rest } }: Group): Group {
  return group(Object.entries(rest));
}

/** Where the apply itself lost the rules, state agrees with the loss, and only the versions served before show it. */
async function lossInHistory(inputs: AssetInputs, served: Group): Promise<Pick<AssetComparison, 'findings' | 'good'>> {
  const { owner, live, roles, known, context } = inputs;
  const depth = known.some(({ rule }) => rule === RULES_LOST) ? LOOK_BACK : 1;
  // A higher version is one that was rolled back from, and what only it had was given up on purpose.
  const earlierVersions = servedVersions(roles.network, live.activations)
    .filter((version) => version !== roles.served)
    .slice(0, depth);
  let previous: GoodVersion | undefined;
  for (const version of earlierVersions.filter((earlier) => earlier < (roles.served ?? 0))) {
    const content = await live.content(version);
    const { differences } = compareContent(owner, content, served, context.mask);
    const good = { version, content, changedSince: differences };
    // Rules that went just as an include came have most likely moved into it, if it has that many.
    const moved = includesIn(served)
      .filter((id) => !includesIn(content).includes(id))
      .reduce((sum, id) => sum + mostRulesIn(managedInclude(id, context)), 0);
    const finding = rulesLost({ good: content, differences, earlier: version, moved }, inputs);
    if (finding) return { findings: [finding], good };
    previous ??= good;
  }
  // Drift that state has absorbed can be undone by going back to it.
  return { findings: [], good: previous };
}

/** Its default rule counts too. There is no telling for one that no state describes. */
function mostRulesIn(include: ManagedService | undefined): number {
  const main = include && mainOf(include);
  const tree = main?.fault ? undefined : valueAt(main?.fields, 'rules');
  return isGroup(tree) ? ruleCount(tree) + 1 : Number.POSITIVE_INFINITY;
}
