import type { ArmResource, Operation, Resource } from '../model.ts';
import type { Store } from '../store.ts';

const FIRST_VERSION_WITH_BATCH_MODE = '2025-12-01';

export function view({ kind, body }: Resource, url: URL): ArmResource {
  if (kind !== 'ruleSet' || (url.searchParams.get('api-version') ?? '') >= FIRST_VERSION_WITH_BATCH_MODE) return body;
  const { batchMode: _mode, rules: _rules, ...properties } = body.properties;
  return { ...body, properties };
}

export function page(store: Store, url: URL, items: readonly unknown[]): Response {
  const start = Number(url.searchParams.get('$skipToken') ?? 0);
  const end = start + store.settings.pageSize;
  const next = new URL(url);
  next.searchParams.set('$skipToken', String(end));
  return Response.json({ value: items.slice(start, end), ...(end < items.length && { nextLink: next.href }) });
}

export function operationStatus({ status, failure }: Operation): object {
  return { status, error: status === 'Failed' ? failure : { code: 'None', message: null } };
}

/** The activity log of a scope, newest first. It understands the filter's time range and resource group. */
export function activity(store: Store, subscription: string, filter: string): object[] {
  const operand = (test: string): string | undefined => new RegExp(`${test} '([^']*)'`, 'i').exec(filter)?.[1];
  const [from, to] = [operand('eventTimestamp ge'), operand('eventTimestamp le')];
  const group = operand('resourceGroupName eq')?.toLowerCase();
  const named = (value: string): object => ({ value, localizedValue: value });

  return [...store.operations.values()]
    .filter(({ status, target }) => status !== 'InProgress' && target.subscription === subscription)
    .filter(({ endsAt }) => !(from && endsAt < Date.parse(from)) && !(to && endsAt > Date.parse(to)))
    .filter(({ target }) => !group || target.resourceGroup.toLowerCase() === group)
    .reverse()
    .map(({ id, target, action, caller, status, endsAt }) => ({
      authorization: { action: `${target.type}/${action}`, scope: target.id },
      caller,
      correlationId: id,
      eventDataId: id,
      eventTimestamp: new Date(endsAt).toISOString(),
      operationName: named(`${target.type}/${action}`),
      resourceGroupName: target.resourceGroup,
      resourceId: target.id,
      status: named(status),
      subscriptionId: subscription,
    }));
}
