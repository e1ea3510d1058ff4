import type { WriteAccessView } from '../../api/write-access.ts';
import { Cache } from '../../core/cache.ts';
import { type Clock, MINUTE } from '../../core/time/clock.ts';
import type { Connection } from '../scan/connections.ts';

const REMEMBER_FOR_MS = 5 * MINUTE;

/** Asks the CDNs whether the credentials for repairs can write: only when someone looks, and seldom however many do. */
export function writeAccessOf(connections: readonly Connection[], clock: Clock): () => Promise<WriteAccessView> {
  const answers = new Cache<WriteAccessView>({ expiry: { clock, keepMs: () => REMEMBER_FOR_MS } });
  return () => answers.get('all', async () => ({ blocked: (await Promise.all(connections.map(blockOn))).flat() }));
}

async function blockOn({ name, account, allowRepairs }: Connection): Promise<WriteAccessView['blocked']> {
  const reason = allowRepairs && (await account?.writeBlocker());
  return reason ? [{ connection: name, reason }] : [];
}
