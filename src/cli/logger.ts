import { destination, type Logger, pino } from 'pino';

/** JSON lines on standard error, which leaves standard output to the link. */
export function createLogger(): Logger {
  // A log that cannot be written, as on a full disk, must not end the process.
  return pino(
    { base: undefined },
    destination({ dest: 2, sync: true }).on('error', () => undefined),
  );
}
