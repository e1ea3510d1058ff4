// A change to an enrollment that will not finish by itself.

import { z } from 'zod';
import type { Finding } from '../../../core/diff/finding.ts';
import { quoted } from '../../../core/text/words.ts';
import { DAY } from '../../../core/time/clock.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { type Enrollment, findChange } from './api.ts';
import { hourly } from './deployments.ts';
import { unitOf } from './ids.ts';

const STUCK_AFTER_MS = DAY;

/** CPS does not say since when a change has waited. */
const Waiting = z.object({ step: z.string(), since: z.number() });

/** A renewal waits for weeks as a matter of routine. If it waits too long, the expiry says so. */
export async function stuckChange(enrollment: Enrollment, context: ReadContext): Promise<Finding[]> {
  const { id, pending, csr } = enrollment;
  if (!pending) return [];
  const read = (): ReturnType<typeof findChange> => findChange(enrollment, pending.id, context);
  const { hasFailed, awaits } = (await hourly(`change ${pending.id} of ${id}`, read, context)) ?? {};
  const about = { rule: 'akamai/certificate-change-stuck', severity: 'medium' as const, path: [] };
  const consequence = `Until it is finished or cancelled in Control Center, production keeps what it has for enrollment ${id}.`;
  if (hasFailed) {
    const title = `A change to the certificate for ${csr.cn} has failed`;
    return [{ ...about, title, message: `CPS has stopped it with an error. ${consequence}` }];
  }
  if (!awaits || pending.isRenewal) return [];

  const [step, now] = [`${pending.id} ${awaits}`, context.clock.now()];
  const stored = context.cache.stored(unitOf(id), 'waiting change', Waiting);
  const last = await stored.get();
  if (last?.step !== step) await stored.set({ step, since: now });
  if (last?.step !== step || now - last.since < STUCK_AFTER_MS) return [];
  const title = `A change to the certificate for ${csr.cn} is waiting for someone`;
  return [{ ...about, title, message: `It has waited over a day for ${quoted(awaits)}. ${consequence}` }];
}
