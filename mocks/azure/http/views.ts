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
