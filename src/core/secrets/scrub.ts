// When a state starts to mark a field as sensitive, what was stored about that field earlier must be masked too.

import type { Difference } from '../diff/difference.ts';
import type { ResourceReport, ServiceReport } from '../diff/report.ts';
import type { Episode } from '../episode/episode.ts';
import type { Change } from '../repair/change.ts';
import type { Repair } from '../repair/repair.ts';
import { Changes, Intent } from '../repair/step.ts';
import { canonicalJson } from '../value/json.ts';
import type { Path, Value } from '../value/value.ts';
import { below, type Mask, maskValue } from './mask.ts';
import { areNotesSecret } from './notes.ts';

/** Secret paths by resource key. */
export type SecretPaths = ReadonlyMap<string, readonly Path[]>;

export function scrubReport(report: ServiceReport, secrets: SecretPaths, mask: Mask): ServiceReport {
  const resources = report.resources.map((resource) => {
    const scrub = <T extends Difference>(difference: T): T =>
      scrubDifference(difference, secrets.get(resource.key), mask);
    const { differences, aheadOfState, absorbed } = resource;
    return {
      ...resource,
      differences: differences.map(scrub),
      aheadOfState: aheadOfState.map((ahead) =>
        isNearSecret(ahead.path, secrets.get(resource.key)) ? withoutCode(scrub(ahead)) : ahead,
      ),
      absorbed: absorbed.map(scrub),
      unapplied: resource.unapplied?.map(scrub),
      context: scrubContext(resource.context, secrets.get(resource.key), mask),
      beside: scrubContext(resource.beside, secrets.get(resource.key), mask),
      cosmetic: resource.cosmetic.map(scrub),
      ignored: resource.ignored.map((ignore) => ({ ...ignore, differences: ignore.differences.map(scrub) })),
    };
  });
  const anywhere = [...secrets.values()].flat();
  const stages = report.stages?.map((stage) => ({
    ...stage,
    differences: stage.differences.map((one) => scrubDifference(one, anywhere, mask)),
  }));
  const hasMasked = canonicalJson(resources) !== canonicalJson(report.resources);
  const offers = hasMasked ? report.offers.map((offer) => ({ ...offer, problem: offer.label })) : report.offers;
  // A share would give a weight away.
  const pools = anywhere.length > 0 ? undefined : report.pools;
  const authorsNote = areNotesSecret(secrets.values()) ? undefined : report.authorsNote;
  return { ...report, resources, stages, offers, pools, authorsNote };
}

export function scrubContext(
  context: ResourceReport['context'],
  secrets: readonly Path[] | undefined,
  mask: Mask,
): ResourceReport['context'] {
  return context?.map(({ path, fields }) => ({
    path,
    fields: maskValue(fields, path.reduce(below, [...(secrets ?? [])]), mask),
  }));
}

export function scrubEpisode(episode: Episode, secrets: SecretPaths, mask: Mask): Episode {
  const { problem, absorbed } = episode;
  const cause = episode.cause && scrubNote(episode.cause, secrets);
  const scrub = <T extends Difference>(difference: T): T =>
    scrubDifference(difference, secrets.get(episode.resource), mask);
  const planned = episode.planned?.map(({ value, ...one }) => {
    const paths = one.path.reduce(below, [...(secrets.get(episode.resource) ?? [])]);
    return { ...one, value: value === undefined ? value : maskValue(value, paths, mask) };
  });
  return problem.type === 'difference'
    ? { ...episode, problem: scrub(problem), absorbed: absorbed && scrub(absorbed), planned, cause }
    : { ...episode, cause };
}

export function scrubNote<T extends { note?: string }>(noted: T, secrets: SecretPaths): T {
  return noted.note !== undefined && areNotesSecret(secrets.values()) ? { ...noted, note: undefined } : noted;
}

export function scrubRepair(repair: Repair, secrets: SecretPaths, mask: Mask): Repair {
  const anywhere = [...secrets.values()].flat();
  const scrubChange = (change: Change): Change => {
    const paths = change.path.reduce(below, [...(change.resource ? (secrets.get(change.resource) ?? []) : anywhere)]);
    const [from, to] = [change.from, change.to].map((value) =>
      value === undefined ? value : maskValue(value, paths, mask),
    );
    return { ...change, from, to };
  };
  const scrubIntent = (intent: Intent): Intent => {
    const entries = Object.entries(intent).map(([name, value]) => {
      const changes = Changes.safeParse(value).data?.changes;
      return [name, changes ? { changes: changes.map(scrubChange) } : value];
    });
    return Intent.parse(Object.fromEntries(entries));
  };
  const { comparison, changes, steps } = repair.plan;
  const differences = comparison?.differences.map((difference) => scrubDifference(difference, anywhere, mask)) ?? [];
  const isCodeUnsafe = changes.some(({ resource, path }) =>
    isNearSecret(path, resource ? secrets.get(resource) : anywhere),
  );
  const plan = {
    ...repair.plan,
    aheadOfState: isCodeUnsafe ? repair.plan.aheadOfState.map(withoutCode) : repair.plan.aheadOfState,
    changes: changes.map(scrubChange),
    steps: steps.map((step) => ({ ...step, intent: scrubIntent(step.intent) })),
    comparison: comparison && { ...comparison, differences },
  };
  if (canonicalJson(plan.changes) === canonicalJson(changes)) return { ...repair, plan };
  // These may spell the value out.
  return {
    ...repair,
    plan: { ...plan, problem: plan.label, basis: [] },
    moved: [],
  };
}

/** A code change can show what stands beside its value, as the rest of an Akamai rule. */
function isNearSecret([field]: Path, secrets: readonly Path[] = []): boolean {
  return field !== undefined && below(secrets, field).length > 0;
}

function withoutCode<T extends { codeChange: string }>(ahead: T): T {
  return {
    ...ahead,
    codeChange: '# This code may have shown what is a secret now. “Keep in code” writes it afresh.',
  };
}

export function scrubDifference<T extends Difference>(
  difference: T,
  secrets: readonly Path[] | undefined,
  mask: Mask,
): T {
  const paths = difference.path.reduce(below, [...(secrets ?? [])]);
  const scrub = (value: Value | undefined): Value | undefined =>
    value === undefined ? value : maskValue(value, paths, mask);
  const { state, live, declared } = difference;
  return {
    ...difference,
    state: scrub(state),
    live: scrub(live),
    declared: declared && { value: scrub(declared.value) },
  };
}
