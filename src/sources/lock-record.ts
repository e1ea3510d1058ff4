import { z } from 'zod';
import type { StateLock } from '../core/resource.ts';

const LockRecord = z.object({ Operation: z.string(), Who: z.string(), Created: z.string() });

/** A held lock, described from the record that every Terraform backend writes. A crash leaves one behind, so its age matters. */
export function heldLock(recordText: string): StateLock {
  try {
    const { Operation, Who, Created } = LockRecord.parse(JSON.parse(recordText));
    const operation = Operation.replace('OperationType', '').toLowerCase();
    return { status: 'held', description: `${operation} by ${Who}, since ${new Date(Created).toISOString()}` };
  } catch {
    return { status: 'held', description: 'an operation whose lock record cannot be read' };
  }
}
