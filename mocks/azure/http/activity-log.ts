import { badRequest } from '../errors.ts';
import type { Operation } from '../model.ts';
import type { Store } from '../store.ts';

export const ACTIVITY_LOG =
  /^\/subscriptions\/([^/]+)\/providers\/Microsoft\.Insights\/eventtypes\/management\/values$/i;

const RETENTION_MS = 90 * 24 * 3_600_000;
const FILTER =
  /^eventTimestamp ge '([^']+)'(?: and eventTimestamp le '([^']+)')?(?: and resourceGroupName eq '([^']+)')?$/i;

interface Stage {
  readonly operation: Operation;
  readonly status: string;
  readonly at: number;
}

/** A subscription's log, newest first. Of Azure's filters it understands the time range and the resource group. */
export function activityLog(store: Store, subscription: string, filter: string): object[] {
  const now = store.clock.now();
  const [, start = '', end, group] = FILTER.exec(filter) ?? [];
  const [from, to] = [Date.parse(start), end ? Date.parse(end) : now];
  if (Number.isNaN(from + to) || from > to) throw badRequest('The filter needs a valid time range.');
  if (from < now - RETENTION_MS) throw badRequest('The start time cannot be more than 90 days in the past.');

  return [...store.operations.values()]
    .filter(({ target }) => target.subscription === subscription)
    .filter(({ target }) => !group || target.resourceGroup.toLowerCase() === group.toLowerCase())
    .flatMap(stagesOf)
    .filter(({ at }) => from <= at && at <= Math.min(to, now - store.settings.activityLagMs))
    .sort((a, b) => a.at - b.at)
    .reverse()
    .map(rowOf);
}

/** Only a long-running operation is Accepted. */
function stagesOf(operation: Operation): Stage[] {
  const { startedAt, endsAt, status } = operation;
  return [
    { operation, status: 'Started', at: startedAt },
    ...(endsAt > startedAt ? [{ operation, status: 'Accepted', at: startedAt }] : []),
    ...(status === 'InProgress' ? [] : [{ operation, status, at: endsAt }]),
  ];
}

/** The rows of one operation do not agree on the letter case of its id. */
function rowOf({ operation: { id, target, action, caller }, status, at }: Stage): object {
  const named = (value: string): object => ({ value, localizedValue: value });
  const isFirst = status === 'Started';
  return {
    authorization: { action: `${target.type}/${action}`, scope: target.id },
    caller,
    claims: { name: caller, ipaddr: '203.0.113.7' },
    correlationId: id,
    eventDataId: `${id.slice(0, -2)}${status.charCodeAt(1).toString(16)}`,
    eventName: named(isFirst ? 'BeginRequest' : 'EndRequest'),
    eventTimestamp: new Date(at).toISOString().replace('Z', '0000Z'),
    httpRequest: { clientIpAddress: '203.0.113.7', method: action === 'write' ? 'PUT' : 'DELETE' },
    operationId: id,
    operationName: named(`${target.type}/${action}`),
    properties: isFirst && action === 'write' ? { requestbody: JSON.stringify(target.body) } : {},
    resourceGroupName: isFirst ? target.resourceGroup : target.resourceGroup.toUpperCase(),
    resourceId: isFirst ? target.azureId : target.id.toUpperCase(),
    status: named(status),
    subscriptionId: target.subscription,
  };
}
