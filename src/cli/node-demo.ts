import { type Demo, startDemo } from '../demo/demo.ts';
import { libsqlDialect } from '../store/drivers/libsql.ts';
import { Store } from '../store/store.ts';
import { createLogger } from './logger.ts';
import { systemClock } from './system.ts';

export function startDemoInNode(): Promise<Demo> {
  const openStore = (): Promise<Store> => Store.open(libsqlDialect(':memory:'));
  return startDemo({ openStore, clock: systemClock, logger: createLogger() });
}
