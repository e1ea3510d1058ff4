import { AkamaiError, notFound } from '../errors.ts';
import type { Call, Routes } from './call.ts';
import { activationRoutes } from './routes/activations.ts';
import { hostnameRoutes } from './routes/hostnames.ts';
import { inventoryRoutes } from './routes/inventory.ts';
import { ruleRoutes } from './routes/rules.ts';
import { versionRoutes } from './routes/versions.ts';

const ROUTES: Routes = { ...inventoryRoutes, ...versionRoutes, ...ruleRoutes, ...hostnameRoutes, ...activationRoutes };

const TABLE = Object.entries(ROUTES).map(([route, handler]) => {
  const [method, path = ''] = route.split(' ');
  const source = path.replace(
    /:(\w+)/g,
    (_, name) => `(?<${name}>${name === 'assets' ? 'properties|includes' : '[^/]+'})`,
  );
  return { method, pattern: new RegExp(`^/papi/v1${source}/?$`), handler };
});

export function route(method: string, call: Omit<Call, 'params'>): object {
  const { pathname } = call.url;
  const candidates = TABLE.filter(({ pattern }) => pattern.test(pathname));
  if (candidates.length === 0) throw notFound(pathname);
  const match = candidates.find((candidate) => candidate.method === method);
  if (!match) throw new AkamaiError(405, 'http/method-not-allowed', `${pathname} does not take ${method}.`);
  return match.handler({ ...call, params: match.pattern.exec(pathname)?.groups ?? {} });
}
