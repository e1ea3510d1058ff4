import { openSignIn } from '../../proxy/access-token.ts';
import { libsqlDialect } from '../../store/drivers/libsql.ts';
import { Store } from '../../store/store.ts';
import { createDemoEngine, DEMO_OPERATOR } from '../demo-engine.ts';
import { serveDashboard } from '../http-server.ts';
import { createLogger } from '../logger.ts';
import { systemClock } from '../system.ts';
import { print } from '../terminal.ts';

export async function demo({ port }: { port?: number }): Promise<void> {
  const logger = createLogger();
  const store = await Store.open(libsqlDialect(':memory:'));
  const engine = await createDemoEngine(store, systemClock, logger);
  const signIn = openSignIn(DEMO_OPERATOR);
  const url = await serveDashboard({ engine, signIn, logger, isDemo: true, port, close: () => store.close() });
  engine.watch();
  print(`Driftline's demo is running at ${url}`);
}
