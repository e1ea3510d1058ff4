import { AkamaiError, notFound } from '../errors.ts';
import type { Call, Routes } from './call.ts';
import { activationRoutes } from './routes/activations.ts';
import { hostnameRoutes } from './routes/hostnames.ts';
import { inventoryRoutes } from './routes/inventory.ts';
import { ruleRoutes } from './routes/rules.ts';
import { versionRoutes } from './routes/versions.ts';

/** One of the APIs behind Akamai's gateway. Each has a rate limit of its own. */
export interface SimulatedApi {
  /** Such as `/papi/v1`. */
  readonly prefix: string;
  readonly routes: Routes;
}

export const PAPI: SimulatedApi = {
  prefix: '/papi/v1',
  routes: { ...inventoryRoutes, ...versionRoutes, ...ruleRoutes, ...hostnameRoutes, ...activationRoutes },
};

export function createRouter({ prefix, routes }: SimulatedApi): (method: string, call: Omit<Call, 'params'>) => object {
  const table = Object.entries(routes).map(([route, handler]) => {
    const [method, path = ''] = route.split(' ');
    const source = path.replace(
      /:(\w+)/g,
      (_, name) => `(?<${name}>${name === 'assets' ? 'properties|includes' : '[^/]+'})`,
    );
    return { method, pattern: new RegExp(`^${prefix}${source}/?$`), handler };
  });

  return (method, call) => {
    const { pathname } = call.url;
    const candidates = table.filter(({ pattern }) => pattern.test(pathname));
    if (candidates.length === 0) throw notFound(pathname);
    const match = candidates.find((candidate) => candidate.method === method);
    if (!match) throw new AkamaiError(405, 'http/method-not-allowed', `${pathname} does not take ${method}.`);
    return match.handler({ ...call, params: match.pattern.exec(pathname)?.groups ?? {} });
  };
}
