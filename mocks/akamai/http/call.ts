import { AkamaiError, badRequest, forbidden, notFound } from '../errors.ts';
import type { Asset, Group, Owned, Version } from '../model.ts';
import { getVersion } from '../rules/versions.ts';
import { hasId, type Store } from '../store.ts';

/** An authenticated request, as a handler sees it. */
export interface Call {
  readonly store: Store;
  readonly now: number;
  readonly user: string;
  readonly url: URL;
  readonly headers: Headers;
  readonly input: unknown;
  readonly params: Readonly<Record<string, string>>;
  /** What a handler sets here is sent even if it then throws. */
  readonly reply: { status: number; readonly headers: Headers };
}

/** Handlers by method and path below an API's prefix. `:assets` stands for both `properties` and `includes`. */
export type Routes = Readonly<Record<string, (call: Call) => object>>;

const COLLECTIONS = { property: 'properties', include: 'includes' } as const;

export function assetsOf({ store, params }: Call): Asset[] {
  return store.assets.filter(({ kind }) => COLLECTIONS[kind] === (params.assets ?? 'properties'));
}

/** The property or include in the path. Contract and group are optional, but must be right if given. */
export function assetOf(call: Call): Asset {
  const { store, url, params } = call;
  const isIn = (asset: Asset, key: 'contractId' | 'groupId'): boolean =>
    hasId(asset[key], url.searchParams.get(key) ?? asset[key]);
  const asset = assetsOf(call).find(({ id }) => hasId(id, params.id ?? ''));
  if (asset && isIn(asset, 'contractId') && isIn(asset, 'groupId')) return asset;
  throw store.settings.absentStatus === 403 ? forbidden(`No access to ${params.id}.`) : notFound(String(params.id));
}

export function versionOf(call: Call): { asset: Asset; version: Version } {
  const asset = assetOf(call);
  return { asset, version: getVersion(asset, Number(call.params.version)) };
}

/** The group that a call must name, with its contract. */
export function groupOf({ store, url }: Call): Group {
  const [contractId, groupId] = [url.searchParams.get('contractId'), url.searchParams.get('groupId')];
  if (!contractId || !groupId) throw badRequest('Both contractId and groupId are required.');
  const group = store.groups.find((each) => hasId(each.id, groupId) && hasId(each.contractId, contractId));
  if (!group) throw forbidden(`This client has no access to ${groupId} under ${contractId}.`);
  return group;
}

export function inGroup<T extends Owned>(call: Call, items: readonly T[]): T[] {
  const { id } = groupOf(call);
  return items.filter(({ groupId }) => groupId === id);
}

export function pageOf({ url }: Call, largest: number): { offset: number; limit: number } {
  const offset = Number(url.searchParams.get('offset') ?? 0);
  const limit = Number(url.searchParams.get('limit') ?? largest);
  if (!Number.isInteger(offset) || !Number.isInteger(limit) || offset < 0 || limit < 1)
    throw badRequest('Bad offset or limit.');
  return { offset, limit: Math.min(limit, largest) };
}

export function ifMatch({ headers }: Call): string | undefined {
  const header = headers.get('if-match');
  if (header === null) return undefined;
  if (!/^".*"$/.test(header)) throw new AkamaiError(412, 'http/precondition-failed', 'If-Match needs double quotes.');
  return header.slice(1, -1);
}

export function tagged({ reply }: Call, etag: string): { etag: string } {
  reply.headers.set('etag', `"${etag}"`);
  return { etag };
}

export function linkTo({ kind, id, contractId, groupId }: Asset, path: string): string {
  return `/papi/v1/${COLLECTIONS[kind]}/${id}/${path}?contractId=${contractId}&groupId=${groupId}`;
}

export function created({ reply }: Call, link: string): string {
  reply.status = 201;
  reply.headers.set('location', link);
  return link;
}
