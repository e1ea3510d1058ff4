#!/usr/bin/env node
import { Failure, Unavailable } from '../core/failure.ts';
import { keepHeapSmall } from './heap.ts';
import { createProgram } from './program.ts';
import { warn } from './terminal.ts';

keepHeapSmall();

// A reader such as `head` may close the pipe early, which is no fault of ours.
process.stdout.on('error', (error) => {
  if (!('code' in error) || error.code !== 'EPIPE') throw error;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  const message =
    error instanceof Failure || error instanceof Unavailable
      ? error.message
      : `Unexpected error: ${String(error)}. Run again with DRIFTLINE_DEBUG=1 for the details.`;
  for (const line of message.split('\n')) warn(line);
  if (process.env.DRIFTLINE_DEBUG) console.error(error);
  // A server that failed part way through starting still has sockets open.
  process.stderr.write('', () => process.stdout.write('', () => process.exit(1)));
}
