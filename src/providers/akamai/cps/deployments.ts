// What production serves for each enrollment. That takes a call each, from a limit that the whole account shares.

import { oncePerObject, unique } from '../../../core/collections.ts';
import { DAY, HOUR, MINUTE } from '../../../core/time/clock.ts';
import { TokenBucket } from '../../../http/token-bucket.ts';
import { type Certificate, Certificates, namesCovering } from '../../kit/findings/certificate-expiry.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { type Deployment, type Enrollment, findDeployment } from './api.ts';
import { unitOf } from './ids.ts';

/** For what is far from its expiry, and has no change under way. */
const QUIET_MS = 12 * HOUR;
const NEAR_MS = 30 * DAY;
const AFTER_FAILURE_MS = 10 * MINUTE;
/** For reads that can wait for a later scan, so that no scan waits for them. */
const SPARE_CALLS = { perMinute: 6, burst: 6 };
/** CPS starts to renew a domain-validated certificate 20 days ahead at the latest. */
const RENEWAL_OVERDUE_MS = 14 * DAY;

interface Kept<T> {
  askedAt: number;
  keepMs: number;
  answer: Promise<T>;
}

/** Not even a refresh reads it sooner. */
export function hourly<T>(key: string, read: () => Promise<T>, { cache, clock }: ReadContext): Promise<T> {
  const slot = cache.slot<Kept<T>>(key);
  const last = slot.get();
  if (last && Math.abs(clock.now() - last.askedAt) < last.keepMs) return last.answer;
  const kept = { askedAt: clock.now(), keepMs: HOUR, answer: read() };
  kept.answer.catch(() => Object.assign(kept, { keepMs: AFTER_FAILURE_MS }));
  slot.set(kept);
  return kept.answer;
}

export interface Served {
  certificates: Certificates;
  /** False while one of them waits for its first read. */
  isWhole: boolean;
}

/** The certificates that cover any of these hostnames. What `isUrgent` is not left to a later scan. */
export async function servedFor(
  hostnames: readonly string[],
  enrollments: readonly Enrollment[],
  isUrgent: boolean,
  context: ReadContext,
): Promise<Served> {
  const deployed = covering(hostnames, enrollments).filter(({ productionSlots }) => productionSlots?.length !== 0);
  const reads = await Promise.all(deployed.map((one) => deploymentOf(one, isUrgent, context)));
  const certificates = deployed.flatMap((one, index) => {
    const deployment = reads[index]?.deployment;
    return deployment ? certificateOf(one, deployment) : [];
  });
  return { certificates: new Certificates(certificates), isWhole: reads.every(Boolean) };
}

const byName = oncePerObject((enrollments: readonly Enrollment[]) => {
  const index = new Map<string, Enrollment[]>();
  for (const one of enrollments) for (const name of one.names) index.set(name, [...(index.get(name) ?? []), one]);
  return index;
});

export function covering(hostnames: readonly string[], enrollments: readonly Enrollment[]): Enrollment[] {
  return unique(hostnames.flatMap(namesCovering).flatMap((name) => byName(enrollments).get(name) ?? []));
}

interface LastRead {
  at: number;
  deployment?: Deployment;
}

/** CPS opens a renewal weeks before any certificate expires, so one with no pending change can wait its turn. */
function deploymentOf(enrollment: Enrollment, isUrgent: boolean, context: ReadContext): Promise<LastRead | undefined> {
  const { cache, clock } = context;
  const key = `deployment of ${enrollment.id}`;
  return context.once(`${key} ${isUrgent}`, async () => {
    const slot = cache.slot<LastRead>(`last ${key}`);
    const [last, now] = [slot.get(), clock.now()];
    const isNear = last?.deployment && last.deployment.expiresAt - now < NEAR_MS;
    const canWait = !isUrgent && !enrollment.pending && !isNear;
    if (canWait && ((last && now - last.at < QUIET_MS) || !takeSpareCall(context))) return last;
    const read = async (): Promise<LastRead> => ({ at: now, deployment: await findDeployment(enrollment, context) });
    slot.set(await hourly(key, read, context));
    return slot.get();
  });
}

function takeSpareCall({ cache, clock }: ReadContext): boolean {
  const slot = cache.slot<TokenBucket>('spare calls');
  const bucket = slot.get() ?? new TokenBucket(SPARE_CALLS, clock);
  slot.set(bucket);
  if (bucket.count() < 1) return false;
  bucket.spend();
  return true;
}

function certificateOf({ id, names, validationType }: Enrollment, deployment: Deployment): Certificate {
  const advice =
    validationType === 'third-party'
      ? `Have the request of enrollment ${id} signed, and upload the certificate to CPS.`
      : `CPS has not renewed it. See what enrollment ${id} is waiting for in Control Center.`;
  return {
    id: unitOf(id),
    // Only an enrollment that uses SNI says which of its names it is served for.
    hostnames: deployment.names.length > 0 ? deployment.names : names,
    expiresAt: deployment.expiresAt,
    overdueMs: validationType === 'dv' ? RENEWAL_OVERDUE_MS : undefined,
    advice,
  };
}
