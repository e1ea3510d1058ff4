import { z } from 'zod';
import type { StateLock } from '../core/value/resource.ts';

const TerraformRecord = z
  .object({ Operation: z.string(), Who: z.string(), Created: z.string() })
  .transform(({ Operation, Who, Created }) => ({
    operation: Operation.replace('OperationType', '').toLowerCase(),
    who: Who,
    since: Created,
  }));

const PulumiRecord = z
  .object({ username: z.string(), hostname: z.string(), timestamp: z.string() })
  .transform(({ username, hostname, timestamp }) => ({
    operation: 'update',
    who: `${username}@${hostname}`,
    since: timestamp,
  }));

const LockRecord = z.union([TerraformRecord, PulumiRecord]);

/** A held lock, described from the record that Terraform or Pulumi wrote. A crash leaves one behind, so its age matters. */
export function heldLock(recordText: string): StateLock {
  try {
    const { operation, who, since } = LockRecord.parse(JSON.parse(recordText));
    return { status: 'held', description: `${operation} by ${who}, since ${new Date(since).toISOString()}` };
  } catch {
    return { status: 'held', description: 'an operation whose lock record cannot be read' };
  }
}
