// The demo's API, for the development server to mount beside the page.
import { createApi } from '../proxy/api.ts';
import { libsqlDialect } from '../store/drivers/libsql.ts';
import { Store } from '../store/store.ts';
import { createDemoEngine, DEMO_OPERATOR } from './demo-engine.ts';
import { createLogger } from './logger.ts';
import { systemClock } from './system.ts';

const logger = createLogger();

export const engine = await createDemoEngine(await Store.open(libsqlDialect(':memory:')), systemClock, logger);
export const api = createApi({ engine, identify: () => DEMO_OPERATOR, logger, isDemo: true });

engine.watch();
