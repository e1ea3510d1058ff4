import { contentHash } from '../../core/value/json.ts';
import { openPool, unavailable } from '../../store/drivers/postgres.ts';

/** The replicas that share one store. */
export interface Deployment {
  url: string;
  /** An SQL identifier. Jobs and signals belong to a whole database, which may have a store in each schema. */
  name: string;
}

export async function deploymentAt(url: string): Promise<Deployment> {
  const pool = openPool(url, 1);
  try {
    const schema = (await pool.query<{ schema: string }>('select current_schema() as schema')).rows[0]?.schema;
    return { url, name: schema === 'public' ? 'driftline' : `driftline_${contentHash(schema).slice(0, 8)}` };
  } catch (cause) {
    throw unavailable(cause);
  } finally {
    await pool.end();
  }
}
