import { z } from 'zod';

export const QUEUES = ['scans', 'repairs', 'notifications'] as const;
export type Queue = (typeof QUEUES)[number];

/** Work that comes due with time. It is plain data, so that a job queue can carry it. */
export const Job = z.discriminatedUnion('queue', [
  z.object({ queue: z.literal('scans'), connection: z.number() }),
  z.object({ queue: z.literal('notifications') }),
]);
export type Job = z.infer<typeof Job>;

/** Has a job performed, and resolves when it has been. */
export type Dispatch = (job: Job) => Promise<void>;
