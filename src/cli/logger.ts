import { destination, pino } from 'pino';
import type { Logger } from '../engine/logger.ts';

/** JSON lines on standard error, which leaves standard output to the link. */
export function createLogger(): Logger {
  return pino({ base: undefined }, destination({ dest: 2, sync: true }));
}
