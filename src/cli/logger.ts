import { destination, type Logger, pino } from 'pino';
import { redact } from '../core/secrets/placeholder.ts';

/** JSON lines on standard error, which leaves standard output to the link. */
export function createLogger(): Logger {
  // A log that cannot be written, as on a full disk, must not end the process.
  return pino(
    { base: undefined, hooks: { streamWrite: redactLine } },
    destination({ dest: 2, sync: true }).on('error', () => undefined),
  );
}

/** Text by text, so that the line stays JSON. An error's message and stack can quote anything. */
function redactLine(line: string): string {
  const entry: unknown = JSON.parse(line, (_key, value: unknown) =>
    typeof value === 'string' ? redact(value) : value,
  );
  return `${JSON.stringify(entry)}\n`;
}
