import type { ArmResource, Operation, Resource } from '../model.ts';
import { withNewerFrom } from '../rules/versions.ts';
import type { Store } from '../store.ts';

export function versionIn(url: URL): string {
  return url.searchParams.get('api-version') ?? '';
}

export function view({ kind, body }: Resource, url: URL): ArmResource {
  return { ...body, properties: withNewerFrom(kind, versionIn(url), body.properties) };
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
