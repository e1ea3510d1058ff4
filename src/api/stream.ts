import { z } from 'zod';
import { SECOND } from '../core/time/clock.ts';

/** A stream with nothing to say pings this often, so that silence means it is broken. */
export const PING_EVERY_MS = 10 * SECOND;

/**
 * The data of each server-sent event of `GET /api/stream`, which opens with a ping. It says what to ask for again, and
 * carries no facts. `scan`: a scan ended, or the holds changed. `service`: something about that service changed.
 */
export const Update = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ping') }),
  z.object({ type: z.literal('scan') }),
  z.object({ type: z.literal('service'), service: z.string() }),
]);
export type Update = z.infer<typeof Update>;
