// Reads what a plan says of the types that no table describes. Their raw values go no further than this.

import { type Difference, WHOLE_RESOURCE } from '../../core/diff/difference.ts';
import { compareUntabled } from '../../core/reported/compare.ts';
import type { Masking } from '../../core/reported/masking.ts';
import { isBlock, isBookkeeping, isId, signatureOf } from '../../core/reported/plain.ts';
import type { PlanSightings, Sighting } from '../../core/reported/reported.ts';
import type { Action } from '../../core/review/plan.ts';
import { type Mark, type Mask, unionOfPaths } from '../../core/secrets/mask.ts';
import { matchesAny } from '../../core/value/glob.ts';
import type { JsonObject } from '../../core/value/json.ts';
import { PathIndex } from '../../core/value/path-index.ts';
import type { PlanReading, StateDocument, StateInstance } from '../../iac/document.ts';
import { embeddedJson } from '../../iac/json-text.ts';
import { Vault } from '../../iac/pulumi/vault.ts';
import { type Extraction, isSupported } from '../states/extract-resources.ts';

/** Neither is a live value: the bridge's bookkeeping, and how long Terraform waits. */
const NOT_LIVE = /^(__|timeouts$)/;

/** What the code asks of the resource as a whole, and what there is. */
const WHOLE: Partial<Record<Action, [asked: string, live: string]>> = {
  create: ['present', 'absent'],
  delete: ['absent', 'present'],
  replace: ['replaced', 'present'],
  update: ['updated', 'present'],
  other: ['updated', 'present'],
};

/** Undefined for a state. `types` are globs of those to add to the CDNs' own. */
export async function extractSightings(
  document: StateDocument,
  { providers, mask, keys }: Extraction,
  types: readonly string[] = [],
): Promise<PlanSightings | undefined> {
  if (!document.readings) return undefined;
  const { readings, ...extent } = document.readings();
  const vault = new Vault(document.secretsProvider, keys);
  const sightings: Sighting[] = [];
  for (const reading of readings) {
    const { address, type, movedFrom } = reading;
    const instance = reading.live ?? reading.stored ?? reading.planned;
    if (!instance || isSupported(instance, providers)) continue;
    const isOfCdn = providers.some(({ review }) => review.owns(instance));
    if (!isOfCdn && !matchesAny(types, type)) continue;
    sightings.push({ address, type, movedFrom, isOfCdn, ...(await compareSides(reading, vault, mask)) });
  }
  return { ...extent, tool: document.format === 'pulumi-preview' ? 'Pulumi' : 'Terraform', sightings };
}

async function compareSides(
  reading: PlanReading,
  vault: Vault,
  mask: Mask,
): Promise<Pick<Sighting, 'secretPaths' | 'refresh' | 'pending'>> {
  const { action, configured, isReached } = reading;
  const sides = await Promise.all([reading.stored, reading.live, reading.planned].map((side) => opened(side, vault)));
  const [stored, live, planned] = sides.map((side) => side?.attributes);
  const marks = sides.flatMap((side) => side?.marks ?? []);
  const marked = unionOfPaths([], marks.map(namesIn));
  const masking: Masking = { mask, marked };

  const asked = live && planned && action && action !== 'none' ? compareUntabled(planned, live, masking) : [];
  const pending = [...asked, ...wholeChange(action, asked.length > 0)].map(
    (one): Difference => ({ ...one, severity: 'low', isPending: true }),
  );
  const settable = new Set([...asked.map(({ path }) => path[0]), ...(configured ?? [])]);
  const knowsCode = action !== undefined && configured !== undefined;
  const undone = new PathIndex(asked);
  const isDrift = ({ path }: Pick<Difference, 'path'>): boolean => {
    const [name = '', ...inner] = path;
    if (!knowsCode) return settable.has(name) || !isBookkeeping(name);
    // A block that the code sets may have values that the service fills in.
    const isFilledIn = inner.slice(-1).some((leaf) => isBookkeeping(leaf) || isId(leaf));
    return settable.has(name) && (!isFilledIn || undone.overlapping(path).length > 0);
  };
  const found = stored && live ? compareUntabled(stored, live, masking) : [];
  const refresh = {
    drift: found.filter(isDrift).map((one): Difference => ({ ...one, severity: 'medium' })),
    computed: found.filter((one) => !isDrift(one)).map((one): Difference => ({ ...one, severity: 'info' })),
    isMissing: (stored && !live) || undefined,
    live: (mask(signatureOf(live)) || undefined)?.digest,
  };
  return {
    secretPaths: marked.filter((path) => path.length <= 1),
    refresh: isReached ? refresh : undefined,
    pending: action && { differences: pending, isCreation: action === 'create' || undefined },
  };
}

/** An update is told by its fields, where the plan shows any. */
function wholeChange(action: Action | undefined, hasFields: boolean): Omit<Difference, 'severity'>[] {
  const [state, live] = (action && !hasFields && WHOLE[action]) || [];
  return state ? [{ path: [WHOLE_RESOURCE], kind: 'changed', state, live }] : [];
}

function namesIn(mark: Mark): string[] {
  return mark.filter((step) => typeof step === 'string');
}

async function opened(
  instance: StateInstance | undefined,
  vault: Vault,
): Promise<{ attributes: JsonObject; marks: Mark[] } | undefined> {
  if (!instance) return undefined;
  const { properties, secrets } = instance.pulumi
    ? await vault.open(instance.attributes)
    : { properties: instance.attributes, secrets: instance.marks };
  const attributes = Object.entries(properties).filter(([name]) => !NOT_LIVE.test(name));
  return { attributes: Object.fromEntries(attributes.map(([name, value]) => [name, parsed(value)])), marks: secrets };
}

/** A document in a text is compared as a document, and masked by the names inside it. */
function parsed(value: unknown): unknown {
  if (typeof value === 'string') return (/^\s*[[{]/.test(value) ? embeddedJson(value) : undefined) ?? value;
  if (Array.isArray(value)) return value.map(parsed);
  return isBlock(value) ? Object.fromEntries(Object.entries(value).map(([key, one]) => [key, parsed(one)])) : value;
}
