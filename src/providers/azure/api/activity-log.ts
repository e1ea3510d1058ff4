import { z } from 'zod';
import { DAY, HOUR } from '../../../core/time/clock.ts';
import type { Query } from '../../../http/gateway.ts';

export const READ_ACTIVITY = 'Microsoft.Insights/eventtypes/values/read';

/** Azure refuses a query that starts over 90 days ago by its own clock. */
export const LOG_REACH_MS = 90 * DAY - HOUR;

const Text = z
  .string()
  .nullish()
  .transform((text) => text || undefined);
const Named = z
  .object({ value: Text })
  .nullish()
  .transform((named) => named?.value?.toLowerCase() ?? '');

/** A row also has the request's body, the caller's claims and their address. They go no further than this. */
export const LogRow = z.object({
  eventTimestamp: z.string().transform(Date.parse).pipe(z.number()),
  operationName: Named,
  status: Named,
  resourceId: Text,
  authorization: z.object({ scope: Text }).nullish(),
  caller: Text.catch(undefined),
  correlationId: Text.catch(undefined),
  operationId: Text.catch(undefined),
});
export type LogRow = z.infer<typeof LogRow>;

export function activityPath(subscription: string): string {
  return `/subscriptions/${subscription}/providers/Microsoft.Insights/eventtypes/management/values`;
}

/** By resource group, since a filter by resource may leave out its children. */
export function activityQuery(resourceGroup: string, from: number, to: number): Query {
  const [start, end] = [from, to].map((instant) => new Date(instant).toISOString());
  const group = resourceGroup.replaceAll("'", "''");
  return {
    'api-version': '2015-04-01',
    $filter: `eventTimestamp ge '${start}' and eventTimestamp le '${end}' and resourceGroupName eq '${group}'`,
  };
}
