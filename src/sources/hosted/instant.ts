import { z } from 'zod';

/** A timestamp, as epoch milliseconds. It only ever describes, so an odd or absent one is left out. */
export const Instant = z.iso.datetime({ offset: true }).transform(Date.parse).optional().catch(undefined);

/** The end of a lock's description. A crash leaves a lock behind, so its age matters. */
export function since(instant: number | undefined): string {
  return instant ? `, since ${new Date(instant).toISOString()}` : '';
}
