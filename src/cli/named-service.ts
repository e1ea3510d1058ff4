// The service and the paths that a command was given.

import { z } from 'zod';
import { Paths } from '../api/paths.ts';
import { ServiceList, ServiceView } from '../api/views.ts';
import { formatPath } from '../core/diff/difference.ts';
import { serviceKey } from '../core/diff/keys.ts';
import type { ServiceRef } from '../core/diff/report.ts';
import { Failure } from '../core/failure.ts';
import { isUnder, parsePath } from '../core/value/glob.ts';
import type { Path } from '../core/value/value.ts';
import type { Client } from './client.ts';

export async function readService(client: Client, name: string): Promise<ServiceView> {
  const { services } = await client.call(ServiceList, `/services?name=${encodeURIComponent(name)}`);
  const [found, ...others] = services;
  if (!found)
    throw new Failure(
      `No state holds a service with the name, id or hostname ${name}. \`driftline check\` lists them.`,
    );
  if (others.length > 0)
    throw new Failure(`${name} names several services. Choose one of: ${services.map(serviceKey).join(', ')}.`);
  const { provider, id } = found;
  await client.call(z.unknown(), '/scans', { service: { provider, id }, limit: 0 });
  return client.call(ServiceView, routeOf(found));
}

export function routeOf({ provider, id }: ServiceRef): string {
  return `/services/${encodeURIComponent(provider)}/${encodeURIComponent(id)}`;
}

/** A mistyped path must not pass for one at which nothing differs. */
export async function requireFields(
  client: Client,
  { report, episodes }: ServiceView,
  patterns: Path[],
): Promise<void> {
  // What only live has is in no state. Episodes remember it, so that a runbook that removed it can be run again.
  const known = [
    ...episodes.flatMap(({ problem }) => (problem.type === 'difference' ? [problem] : [])),
    ...report.resources.flatMap(({ differences, aheadOfState, ignored }) => [
      ...differences,
      ...aheadOfState,
      ...ignored.flatMap((ignore) => ignore.differences),
    ]),
  ];
  const paths = patterns.filter((pattern) => !known.some(({ path }) => isUnder(path, pattern)));
  if (paths.length === 0) return;
  const [stray] = (await client.call(Paths, `${routeOf(report)}/unmatched`, { paths })).paths;
  if (stray)
    throw new Failure(
      `--path "${formatPath(stray)}" matches no field of ${report.name} in state, and nothing that differs. \`driftline check\` lists the paths that differ.`,
    );
}

export function patternOf(glob: string): Path {
  const pattern = parsePath(glob);
  if (!pattern) throw new Failure('--path must be names joined by " > ", such as "backend > east > weight".');
  return pattern;
}
