// Step 4, store: asks the store what settling needs, and writes what it decided. Call these in one transaction.

import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { verdictsOf } from '../../core/diff/verdict.ts';
import { chained } from '../../core/episode/changes.ts';
import type { Episode } from '../../core/episode/episode.ts';
import { isAboutState } from '../../core/episode/event.ts';
import { end } from '../../core/episode/tracking.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { keyCheckOf, maskPaths } from '../../core/secrets/mask.ts';
import type { SecretPaths } from '../../core/secrets/scrub.ts';
import { hashOfServed, servedPartOf } from '../../core/served/served.ts';
import { DAY } from '../../core/time/clock.ts';
import { contentHash } from '../../core/value/json.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import { hashOf, stateChanges } from '../history/state-changes.ts';
import { followPins, saveHolds } from '../holds/cover.ts';
import { withPresentDigests } from '../scrub/new-key.ts';
import { scrubHistory } from '../scrub/scrub-history.ts';
import { withPresentStateHashes } from '../scrub/state-hashes.ts';
import { inheritedIn } from './inherited.ts';
import { measuredResources, type Remembered, type ScanResult, type Settled, settle } from './settle.ts';

/** A problem that returns within this long of being put right has regressed. */
const REGRESSION_WINDOW_MS = 30 * DAY;

/** `isChanged` is false when it only extended the latest observation. */
export async function storeResult(
  store: Store,
  result: ScanResult,
  previous: StoredService | undefined,
  options: { now: number; mask: Mask; settleTimeMs?: number },
): Promise<Settled & { isChanged: boolean }> {
  const { now, mask } = options;
  const { readAt, longestGapMs } = result;
  const key = serviceKey(result.report);
  const secretPaths = await widenMask(store, result, previous, mask);
  const remembered = await recall(store, result, previous, mask);
  const inherited = await inheritedIn(store, result, previous?.report, now);

  const settled = settle(result, { ...remembered, inherited }, options);

  const { report, episodes, holds } = settled;
  await saveHolds(store, remembered.holds, holds, now);
  await store.episodes.save(key, await withRegressions(store, key, episodes, remembered, now));
  const snapshot = await store.services.saveSnapshot(report);
  const hasServedChanged = await storeServed(store, result, secretPaths, mask);
  // A quiet scan only extends the latest observation.
  const isAdjacent = previous && Math.abs(readAt - previous.checkedAt) <= longestGapMs;
  const isSame = isAdjacent && previous.snapshot === snapshot;
  if (isAdjacent) await store.observations.extend(previous.observation, isSame ? readAt : now);
  const isWhole = report.resources.every(({ status }) => status !== 'unknown');
  await store.services.save({
    report,
    snapshot,
    secretPaths,
    observation: isSame ? previous.observation : await addObservation(store, report, snapshot, now),
    // A serving check may have confirmed its outage since this read began.
    checkedAt: previous && previous.checkedAt <= now ? Math.max(previous.checkedAt, readAt) : readAt,
    lastGoodAt: isWhole ? readAt : previous?.lastGoodAt,
  });
  return { ...settled, isChanged: !isSame || hasServedChanged };
}

/** Keeps what this scan read in place of what the last one did. Answers with whether that differs. */
async function storeServed(
  store: Store,
  { report, served = [] }: ScanResult,
  secrets: SecretPaths,
  mask: Mask,
): Promise<boolean> {
  const [key, hash] = [serviceKey(report), contentHash([hashOfServed(served), [...secrets]])];
  if ((await store.served.hash(key)) === hash) return false;
  const parts = served
    .map(servedPartOf)
    .map((part) => ({ ...part, fields: maskPaths(part.fields, secrets.get(part.key) ?? [], mask) }));
  await store.served.save(key, hash, parts);
  return true;
}

/** The service leaves the fleet, and its episodes end. */
export async function storeRetirement(store: Store, key: string, now: number, mask: Mask): Promise<void> {
  const ended = (await store.episodes.open(key)).map((episode) => end(episode, 'retired', now));
  await store.episodes.save(key, ended);
  const holds = await store.holds.inForce();
  await saveHolds(store, holds, followPins(holds, key, [], mask), now);
  await store.served.drop(key);
  await store.services.retire(key, now);
}

/** Answers with every path that has ever been secret, and takes any new one out of the service's history. */
async function widenMask(
  store: Store,
  { report, resources }: ScanResult,
  previous: StoredService | undefined,
  mask: Mask,
): Promise<SecretPaths> {
  const key = serviceKey(report);
  const known = [...(previous?.secretPaths ?? [])];
  const secrets = new Map(known);
  for (const resource of resources)
    if (resource.secretPaths.length > 0) secrets.set(resource.key, resource.secretPaths);
  const hasWidened = contentHash([...secrets]) !== contentHash(known);
  if (hasWidened && (await store.services.wasEverSeen(key))) await scrubHistory(store, key, secrets, mask);
  return secrets;
}

async function recall(
  store: Store,
  result: ScanResult,
  previous: StoredService | undefined,
  mask: Mask,
): Promise<Remembered> {
  const { report, provider } = result;
  const key = serviceKey(report);
  const lastGoodAt = previous?.lastGoodAt;
  const stateMoves = previous && (await stateMovesSince(store, previous, result, mask));
  const recent = await store.episodes.since(lastGoodAt ?? 0, key);
  const repairs = await store.repairs.confirmedSince(lastGoodAt ?? 0, key);
  const unended = recent.filter(({ endedAt }) => endedAt === undefined);
  const open = await withPresentStateHashes(store, key, unended, { resources: measuredResources(result), provider });
  const renewed = await withPresentDigests(store, result, { previous: previous?.report, open }, mask);
  return { ...renewed, lastGoodAt, stateMoves, recent, repairs, holds: await store.holds.inForce() };
}

/** A month of episodes may be many, so it is read only when one has opened. */
async function withRegressions(
  store: Store,
  key: string,
  episodes: Episode[],
  { recent }: Remembered,
  now: number,
): Promise<Episode[]> {
  const known = new Set(recent.map(({ id }) => id));
  if (episodes.every(({ id }) => known.has(id))) return episodes;
  // One that was gone while it was still provisional may never have been wrong.
  const putRight = (await store.episodes.since(now - REGRESSION_WINDOW_MS, key)).filter(
    ({ outcome, endedAt = 0, provisionalUntil = 0 }) =>
      outcome === 'repaired' || (outcome === 'reverted' && endedAt > provisionalUntil),
  );
  const putRightAt = new Map(putRight.map(({ subject, endedAt }) => [subject, endedAt]));
  return episodes.map((one) => (known.has(one.id) ? one : { ...one, regressedFrom: putRightAt.get(one.subject) }));
}

async function addObservation(store: Store, report: ServiceReport, snapshot: string, now: number): Promise<string> {
  const id = crypto.randomUUID();
  const observation = { from: now, to: now, health: verdictsOf(report).health, served: report.versions.served };
  await store.observations.add(id, serviceKey(report), snapshot, observation);
  return id;
}

/** By resource key: how its state has moved since the CDN was last read for it. Only drift needs this. */
async function stateMovesSince(
  store: Store,
  { report, lastGoodAt = 0 }: StoredService,
  { report: present, resources, provider }: ScanResult,
  mask: Mask,
): Promise<Remembered['stateMoves']> {
  if (!provider || verdictsOf(present).matchesState !== 'no') return undefined;
  const key = serviceKey(report);
  const noted = await store.cursors.state(key);
  const isComparable = noted && noted.hash !== hashOf(resources) && noted.keyCheck === keyCheckOf(mask);
  // A resource that comes with a state of its own has not moved: Driftline has only just been shown it.
  const watched = new Set(report.resources.map(({ stateName }) => stateName));
  const readable = resources.filter(({ fault, stateName }) => !fault && watched.has(stateName));
  const latest = isComparable ? stateChanges(noted.resources, readable, provider, mask) : [];

  const unread = new Set(report.resources.filter(({ status }) => status === 'unknown').map(({ key }) => key));
  const events = unread.size > 0 ? await store.events.since(key, lastGoodAt + 1) : [];
  const meanwhile = events
    .filter(isAboutState)
    .flatMap(({ changes = [] }) => changes.filter(({ resource }) => unread.has(resource)));
  const moves = meanwhile.length > 0 ? chained([...meanwhile, ...latest]) : latest;
  return new Map(moves.map(({ resource, differences }) => [resource, differences]));
}
