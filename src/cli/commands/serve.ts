import { userInfo } from 'node:os';
import { SECOND } from '../../core/clock.ts';
import { Failure } from '../../core/failure.ts';
import { Engine } from '../../engine/engine.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { accessTokenSignIn } from '../../proxy/access-token.ts';
import { fileSource } from '../../sources/file/file-source.ts';
import { openDataDir } from '../data-dir.ts';
import { serveDashboard } from '../http-server.ts';
import { createLogger } from '../logger.ts';
import { network } from '../system.ts';
import { print, warn } from '../terminal.ts';

interface Options {
  state?: string[];
  dataDir: string;
  port?: number;
  interval: number;
  allowRepairs?: boolean;
}

export async function serve({ state = ['.'], dataDir, port, interval, allowRepairs = false }: Options): Promise<void> {
  const token = accessToken();
  const logger = createLogger();
  const { store, digestKey, close } = await openDataDir(dataDir);
  const engine = new Engine({
    sources: state.map(fileSource),
    providers: PROVIDERS,
    environment: process.env,
    transport: network,
    store,
    digestKey,
    allowRepairs,
    intervalMs: interval * SECOND,
    logger,
  });
  const signIn = accessTokenSignIn(token, { name: operatorName(), role: 'operator' });
  const url = await serveDashboard({ engine, signIn, logger, isDemo: false, port, close });
  await engine.recover();
  engine.watch();
  print(`Driftline is running at ${url}?token=${token}`);

  await engine.refresh();
  const { faults, stateNames } = await engine.fleet();
  for (const { name, message } of faults) warn(`${name}: ${message}`);
  if (faults.length + stateNames.length === 0)
    warn(`There is no .tfstate file under ${state.join(', ')}. Name a state with --state.`);
}

function accessToken(): string {
  const given = process.env.DRIFTLINE_ACCESS_TOKEN;
  if (!given) return Buffer.from(crypto.getRandomValues(new Uint8Array(24))).toString('base64url');
  if (!/^[\w-]{20,}$/.test(given))
    throw new Failure('DRIFTLINE_ACCESS_TOKEN must be at least 20 letters, digits, hyphens or underscores.');
  return given;
}

/** For the audit log. A container's user may have no name. */
function operatorName(): string {
  try {
    return userInfo().username;
  } catch {
    return 'operator';
  }
}
