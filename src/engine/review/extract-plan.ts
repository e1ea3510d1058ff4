import { type Change, type Plan, type PlannedChange, writes } from '../../core/review/plan.ts';
import { type Mask, maskPaths, unionOfPaths } from '../../core/secrets/mask.ts';
import type { Resource } from '../../core/value/resource.ts';
import { changedUnknownAttributes } from '../../core/value/unknown-attributes.ts';
import type { Path } from '../../core/value/value.ts';
import type { StateDocument, StateInstance } from '../../iac/document.ts';
import { Vault } from '../../iac/pulumi/vault.ts';
import type { Recogniser } from '../../providers/provider.ts';
import { type Claim, claimOf, type Extraction, toResource } from '../states/extract-resources.ts';

/** Reads each side of each change as a state's resource is read, so no secret goes further than this. */
export async function extractPlan(document: StateDocument, extraction: Extraction): Promise<Plan> {
  if (!document.intentions) throw new Error(`A ${document.format} was read as a plan`);
  const { changes, ...about } = document.intentions();
  const vault = new Vault(document.secretsProvider, extraction.keys);
  const { providers, mask } = extraction;
  const ofExtras = providers.flatMap(({ name, review: { extras } }) => (extras ? [{ name, ...extras }] : []));

  const read = async (
    instance: StateInstance | undefined,
    recognisers: readonly Recogniser[],
    isPlanned = false,
  ): Promise<{ claim?: Claim; resource?: Resource }> => {
    const claim = instance && (await claimOf(instance, recognisers, vault));
    return instance && claim ? { claim, resource: toResource(instance, claim, extraction, isPlanned) } : {};
  };
  const readWith = async (
    recognisers: readonly Recogniser[],
    change: Change<StateInstance>,
  ): Promise<PlannedChange | undefined> => {
    const stored = await read(change.stored, recognisers);
    const before = await read(change.before, recognisers);
    const after = await read(change.after, recognisers, true);
    const side = before.resource ?? after.resource;
    if (!side) return undefined;
    const sides = { stored: stored.resource, before: before.resource, after: after.resource };
    const unknownAttributes =
      after.claim && writes(change)
        ? changedUnknownAttributes(before.claim?.recognised, after.claim.recognised, after.claim.isNotLive)
        : undefined;
    return maskedAlike({ ...change, provider: side.provider, kind: side.kind, ...sides, unknownAttributes }, mask);
  };

  const plan: Plan = { ...about, changes: [], unsupported: [], extras: [] };
  for (const change of changes) {
    const { address, type, action, before, after } = change;
    const [planned, extra] = [await readWith(providers, change), await readWith(ofExtras, change)];
    if (extra) plan.extras.push(extra);
    if (planned) plan.changes.push(planned);
    else if (action !== 'none') {
      const owner = providers.find(({ review }) => [before, after].some((side) => side && review.owns(side)));
      plan.unsupported.push({ address, type, action, provider: owner?.name });
    }
  }
  return plan;
}

/** What is secret on one side is secret on all, or a value that only became sensitive would show, and differ. */
function maskedAlike(change: PlannedChange, mask: Mask): PlannedChange {
  const { stored, before, after } = change;
  const secretPaths = [stored, before, after].reduce<Path[]>(
    (all, side) => unionOfPaths(all, side?.secretPaths ?? []),
    [],
  );
  const masked = (side: Resource | undefined): Resource | undefined =>
    side && { ...side, secretPaths, fields: maskPaths(side.fields, secretPaths, mask) };
  return { ...change, stored: masked(stored), before: masked(before), after: masked(after) };
}
