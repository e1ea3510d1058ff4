import { z } from 'zod';
import { explain, Failure, fallBackOn } from '../../../core/failure.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import type { Segments } from '../../../http/allow-list.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import type { Answer } from '../../../http/exchange.ts';
import type { Query, Reader } from '../../../http/gateway.ts';
import { allPages, type PageReader } from '../../../http/paging.ts';
import { NotUnderstood } from '../../../http/parse-answer.ts';
import { type Network, withPrefix } from '../ids.ts';
import { ANSWERS, bodyIfFound, bodyOf } from './errors.ts';
import * as schemas from './schemas.ts';

const HOSTNAMES_PER_PAGE = 999;
const { label } = ANSWERS;

/** Akamai may validate a write for five minutes before it answers. */
export const VALIDATION_MS = 6 * MINUTE;

const OUT_OF_REACH =
  "It was deleted, or moved out of these credentials' reach: its group no longer lists it, and Akamai answers HTTP 403. Look for it in Control Center.";

/** A contract and a group, without prefixes. */
export interface Place {
  contractId: string;
  groupId: string;
}

/** A property or an include, by its id with its prefix. */
export interface AssetRef extends Partial<Place> {
  id: string;
}

export type AssetKind = 'properties' | 'includes';

export interface AssetList {
  assets: schemas.Asset[];
  /** Those that are listed in a shape that is not understood. */
  unread: { id?: string; name?: string }[];
}

export interface Listed<T> {
  items: T[];
  /** The items that are not understood, as they came. */
  odd: unknown[];
  /** Names the call and the first such item's field. */
  fault?: string;
}

export function kindOf(id: string): AssetKind {
  return id.startsWith('inc_') ? 'includes' : 'properties';
}

export function pathOf({ id }: AssetRef, ...rest: Segments): Segments {
  return [kindOf(id), id, ...rest];
}

/** An include's activation may have a UUID, which takes no prefix. */
export function activationPath(ref: AssetRef, id: string): Segments {
  return pathOf(ref, 'activations', kindOf(ref.id) === 'includes' && !/^\d+$/.test(id) ? id : withPrefix('atv', id));
}

export function queryOf({ contractId, groupId }: Partial<Place>): Query {
  return contractId && groupId
    ? { contractId: withPrefix('ctr', contractId), groupId: withPrefix('grp', groupId) }
    : {};
}

/** The Property Manager API's reads, parsed. A method answers `undefined` for what Akamai says does not exist. */
export class AkamaiClient {
  readonly #api: ApiReader;

  constructor(reader: Reader) {
    this.#api = new ApiReader(reader, ANSWERS);
  }

  async places(): Promise<Place[]> {
    const groups = listIn(await this.#api.get(['groups']), 'groups', schemas.Group, 'list the groups');
    return groups.items.flatMap(({ groupId, contractIds }) =>
      (contractIds ?? []).map((contractId) => ({ contractId, groupId })),
    );
  }

  async assets(kind: AssetKind, place: Place): Promise<AssetList> {
    const answer = await this.#api.get([kind], queryOf(place));
    const { items, odd } = listIn(answer, kind, schemas.Asset, `list the ${kind} of group ${place.groupId}`);
    return {
      assets: items.map((asset) => prefixed(kind, asset)),
      unread: odd.map((raw) => schemas.AssetName.safeParse(raw).data).map((one) => (one ? prefixed(kind, one) : {})),
    };
  }

  /**
   * It may have moved to another group, so only a 404 for its id alone shows that it is gone. A 403 may mean the same.
   * `listed` is its group's list, where that has been read.
   */
  async asset(ref: AssetRef, listed?: AssetList): Promise<schemas.Asset | undefined> {
    const kind = kindOf(ref.id);
    const path = pathOf(ref);
    const inPlace = kind === 'includes' ? await this.#api.get(path, queryOf(ref)) : undefined;
    const answer = inPlace && ![403, 404].includes(inPlace.status) ? inPlace : await this.#api.get(path);
    if (answer.status === 403 && (await this.#hasLeftGroup(ref, listed))) throw new Failure(OUT_OF_REACH);
    const asset = oneIn(answer, path, kind, schemas.Asset);
    return asset && prefixed(kind, asset);
  }

  /** The newest 500 at most. They say who edited what, so one that is not understood is left out. */
  async versions(ref: AssetRef): Promise<schemas.Version[]> {
    return (await this.#list(ref, 'versions', schemas.Version)).items;
  }

  async version(ref: AssetRef, version: number): Promise<schemas.Version | undefined> {
    const path = pathOf(ref, 'versions', version);
    return oneIn(await this.#api.get(path, queryOf(ref)), path, 'versions', schemas.Version);
  }

  /** Newest first. A `fault` is about bygone ones, which are left out. */
  async activationHistory(ref: AssetRef): Promise<Listed<schemas.Activation>> {
    const listed = requirePresent(await this.#list(ref, 'activations', schemas.Activation));
    listed.items.sort((a, b) => b.submitDate - a.submitDate || Number(b.activationId) - Number(a.activationId) || 0);
    return listed;
  }

  async activations(ref: AssetRef): Promise<schemas.Activation[]> {
    return (await this.activationHistory(ref)).items;
  }

  async activation(ref: AssetRef, id: string): Promise<Partial<schemas.OneActivation>> {
    const what = `read ${ref.id}/activations/${id}`;
    return (await this.#api.find(what, schemas.OneActivation, activationPath(ref, id), queryOf(ref))) ?? {};
  }

  /** Validation is on unless it is switched off, and it is slow. */
  rules(ref: AssetRef, version: number): Promise<schemas.Rules> {
    return this.#read(ref, ['versions', version, 'rules'], schemas.Rules, { validateRules: 'false' });
  }

  hostnames(ref: AssetRef, version: number): Promise<schemas.Hostnames> {
    return this.#read(ref, ['versions', version, 'hostnames'], schemas.Hostnames);
  }

  activeHostnames(ref: AssetRef, network: Network): Promise<schemas.Hostname[]> {
    const page: PageReader<schemas.Hostname, number> = async (offset = 0) => {
      const query = { network, offset, limit: HOSTNAMES_PER_PAGE };
      const { items, nextLink } = (await this.#read(ref, ['hostnames'], schemas.ActiveHostnames, query)).hostnames;
      return { items, next: nextLink ? offset + items.length : undefined };
    };
    return allPages({ label, what: `read ${ref.id}/hostnames`, page, keyOf: ({ cnameFrom }) => cnameFrom });
  }

  /** Every change that a hostname bucket has had, on both networks. */
  bucketChanges(ref: AssetRef): Promise<schemas.BucketChange[]> {
    const page: PageReader<schemas.BucketChange, number> = async (offset = 0, what) => {
      const query = { ...queryOf(ref), offset, limit: HOSTNAMES_PER_PAGE };
      const answer = await this.#api.get(pathOf(ref, 'hostname-activations'), query);
      const { hostnameActivations: all, nextLink } = bodyOf(answer, schemas.BucketChanges, what);
      const { items } = requirePresent(listIn(answer, 'hostnameActivations', schemas.BucketChange, what));
      return { items, next: all.nextLink || nextLink ? offset + all.items.length : undefined };
    };
    return allPages({ label, what: `read ${ref.id}/hostname-activations`, page });
  }

  async bucketChange(ref: AssetRef, id: string): Promise<{ status: string } | undefined> {
    const path = pathOf(ref, 'hostname-activations', withPrefix('atv', id));
    const what = `read ${ref.id}/hostname-activations/${id}`;
    return (await this.#api.find(what, schemas.OneBucketChange, path, queryOf(ref)))?.[0];
  }

  /** The names of the properties that use an include. */
  async parents(ref: AssetRef): Promise<string[]> {
    const parents = await this.#read(ref, ['parents'], schemas.itemsOf('properties', schemas.Parent));
    return parents.map(({ propertyName }) => propertyName);
  }

  #read<T>(ref: AssetRef, rest: Segments, schema: z.ZodType<T>, query?: Query): Promise<T> {
    const what = `read ${[ref.id, ...rest].join('/')}`;
    return this.#api.read(what, schema, pathOf(ref, ...rest), { ...queryOf(ref), ...query });
  }

  async #list<T>(ref: AssetRef, key: string, item: z.ZodType<T>): Promise<Listed<T>> {
    return listIn(await this.#api.get(pathOf(ref, key), queryOf(ref)), key, item, `read ${ref.id}/${key}`);
  }

  async #hasLeftGroup({ id, contractId, groupId }: AssetRef, listed?: AssetList): Promise<boolean> {
    if (!contractId || !groupId) return false;
    const list = listed ?? (await this.assets(kindOf(id), { contractId, groupId }).catch(fallBackOn(undefined)));
    return list !== undefined && ![...list.assets, ...list.unread].some((one) => one.id === id);
  }
}

/** A list in which an item of another shape does not spoil the others. */
function listIn<T>(answer: Answer, key: string, item: z.ZodType<T>, what: string): Listed<T> {
  try {
    return { items: bodyOf(answer, schemas.itemsOf(key, item), what), odd: [] };
  } catch (error) {
    const parsed = bodyOf(answer, schemas.itemsOf(key, z.unknown()), what).map((raw) => ({
      raw,
      ...item.safeParse(raw),
    }));
    return {
      items: parsed.flatMap((one) => (one.success ? [one.data] : [])),
      odd: parsed.filter(({ success }) => !success).map(({ raw }) => raw),
      fault: explain(error),
    };
  }
}

function oneIn<T>(answer: Answer, path: Segments, key: string, schema: z.ZodType<T>): T | undefined {
  const name = path.slice(1).join('/');
  const items = bodyIfFound(answer, schemas.itemsOf(key, schema, 1), `read ${name}`);
  return items && onlyItem(items, name);
}

/** Akamai's SDK takes an empty list for "not found". That is too little to call something deleted. */
export function onlyItem<T>([item]: readonly T[], name: string): T {
  if (item !== undefined) return item;
  throw new Failure(`Akamai's answer for ${name} is empty. It may have been deleted: look for it in Control Center.`);
}

/** What is in force or under way must be understood. */
function requirePresent<T>(listed: Listed<T>): Listed<T> {
  if (listed.odd.some((raw) => !schemas.Bygone.safeParse(raw).success)) throw new NotUnderstood(listed.fault);
  return listed;
}

function prefixed<T extends { id: string }>(kind: AssetKind, asset: T): T {
  return { ...asset, id: withPrefix(kind === 'includes' ? 'inc' : 'prp', asset.id) };
}
