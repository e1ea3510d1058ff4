import type { Op, WriteContext } from '../../kit/write/ops.ts';
import { AkamaiClient } from '../api/client.ts';
import { activationOps } from './activation-ops.ts';
import { bucketOps } from './bucket-ops.ts';
import { draftOps } from './draft-ops.ts';
import type { INTENTS } from './intents.ts';

export function opsFor(context: WriteContext): Record<keyof typeof INTENTS, Op> {
  const client = new AkamaiClient(context.writer);
  return { ...draftOps(client, context), ...activationOps(client, context), ...bucketOps(client, context) };
}
