import type { StateLock } from '../../core/value/resource.ts';
import { heldLock } from '../lock-record.ts';
import { createSession } from '../object-store/session.ts';
import type { SourceContext } from '../source.ts';
import { DYNAMODB_ADVICE } from './aws-advice.ts';
import type { S3Settings } from './settings.ts';

/** Reads a state's lock from the DynamoDB table in which Terraform keeps it. */
export function lockTable(settings: S3Settings, context: SourceContext): (key: string) => Promise<StateLock> {
  const session = createSession({ name: 'DynamoDB', advice: DYNAMODB_ADVICE }, async () => {
    const [{ DynamoDB }, { awsConfig }] = await Promise.all([
      import('@aws-sdk/client-dynamodb'),
      import('./aws-config.ts'),
    ]);
    return new DynamoDB(await awsConfig('DYNAMODB', settings, context));
  });

  return async (key) => {
    const query = { TableName: settings.dynamodb_table, Key: { LockID: { S: `${settings.bucket}/${key}` } } };
    const { Item } = await session.call('dynamodb:GetItem', (table, abortSignal) =>
      table.getItem({ ...query, ConsistentRead: true }, { abortSignal }),
    );
    return Item ? heldLock(Item.Info?.S ?? '') : { status: 'free' };
  };
}
