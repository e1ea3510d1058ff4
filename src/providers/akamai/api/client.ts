import type { z } from 'zod';
import { Failure, fallBackOn } from '../../../core/failure.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import type { Segments } from '../../../http/allow-list.ts';
import type { Answer } from '../../../http/exchange.ts';
import type { Query, Reader } from '../../../http/gateway.ts';
import { NotUnderstood } from '../../../http/parse-answer.ts';
import { type Network, withPrefix } from '../ids.ts';
import { bodyIfFound, bodyOf, type Listed, listIn } from './answers.ts';
import * as schemas from './schemas.ts';

const HOSTNAMES_PER_PAGE = 999;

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
  unread: { id: string; name?: string }[];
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
  readonly #reader: Reader;

  constructor(reader: Reader) {
    this.#reader = reader;
  }

  async places(): Promise<Place[]> {
    const groups = listIn(await this.#reader.get(['groups']), 'groups', schemas.Group, 'list the groups');
    return groups.items.flatMap(({ groupId, contractIds }) =>
      (contractIds ?? []).map((contractId) => ({ contractId, groupId })),
    );
  }

  async assets(kind: AssetKind, place: Place): Promise<AssetList> {
    const answer = await this.#reader.get([kind], queryOf(place));
    const { items, odd } = listIn(answer, kind, schemas.Asset, `list the ${kind} of group ${place.groupId}`);
    return {
      assets: items.map((asset) => prefixed(kind, asset)),
      unread: odd.flatMap((raw) => schemas.AssetName.safeParse(raw).data ?? []).map((one) => prefixed(kind, one)),
    };
  }

  /**
   * It may have moved to another group, so only a 404 for its id alone shows that it is gone. A 403 may mean the same.
   * `listed` is its group's list, where that has been read.
   */
  async asset(ref: AssetRef, listed?: AssetList): Promise<schemas.Asset | undefined> {
    const kind = kindOf(ref.id);
    const path = pathOf(ref);
    const inPlace = kind === 'includes' ? await this.#reader.get(path, queryOf(ref)) : undefined;
    const answer = inPlace && ![403, 404].includes(inPlace.status) ? inPlace : await this.#reader.get(path);
    if (answer.status === 403 && (await this.#hasLeftGroup(ref, listed))) throw new Failure(OUT_OF_REACH);
    const asset = oneIn(answer, path, kind, schemas.Asset);
    return asset && prefixed(kind, asset);
  }

  /** The newest 500 at most. They say who edited what, so one that is not understood is left out. */
  async versions(ref: AssetRef): Promise<schemas.Version[]> {
    return (await this.#list(ref, 'versions', schemas.Version)).items;
  }

  version(ref: AssetRef, version: number): Promise<schemas.Version | undefined> {
    return this.#one(pathOf(ref, 'versions', version), ref, 'versions', schemas.Version);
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
    const answer = await this.#reader.get(activationPath(ref, id), queryOf(ref));
    return bodyIfFound(answer, schemas.OneActivation, `read ${ref.id}/activations/${id}`) ?? {};
  }

  /** Validation is on unless it is switched off, and it is slow. */
  rules(ref: AssetRef, version: number): Promise<schemas.Rules> {
    return this.#read(ref, ['versions', version, 'rules'], schemas.Rules, { validateRules: 'false' });
  }

  hostnames(ref: AssetRef, version: number): Promise<schemas.Hostnames> {
    return this.#read(ref, ['versions', version, 'hostnames'], schemas.Hostnames);
  }

  async activeHostnames(ref: AssetRef, network: Network): Promise<schemas.Hostname[]> {
    const all = new Map<string, schemas.Hostname>();
    for (;;) {
      const offset = all.size;
      const { hostnames } = await this.#read(ref, ['hostnames'], schemas.ActiveHostnames, {
        network,
        offset,
        limit: HOSTNAMES_PER_PAGE,
      });
      for (const hostname of hostnames.items) all.set(hostname.cnameFrom, hostname);
      if (all.size !== offset + hostnames.items.length || (hostnames.nextLink && all.size === offset)) {
        throw new Failure(
          'Akamai gave pages of hostnames that overlap, as when the list changes meanwhile. Try again.',
        );
      }
      if (!hostnames.nextLink) return [...all.values()];
    }
  }

  /** Every change that a hostname bucket has had, on both networks. */
  async bucketChanges(ref: AssetRef): Promise<schemas.BucketChange[]> {
    const all: schemas.BucketChange[] = [];
    const what = `read ${ref.id}/hostname-activations`;
    for (let offset = 0; ; ) {
      const page = { ...queryOf(ref), offset, limit: HOSTNAMES_PER_PAGE };
      const answer = await this.#reader.get(pathOf(ref, 'hostname-activations'), page);
      const { hostnameActivations, nextLink } = bodyOf(answer, schemas.BucketChanges, what);
      all.push(...requirePresent(listIn(answer, 'hostnameActivations', schemas.BucketChange, what)).items);
      if (!(hostnameActivations.nextLink || nextLink) || hostnameActivations.items.length === 0) return all;
      offset += hostnameActivations.items.length;
    }
  }

  async bucketChange(ref: AssetRef, id: string): Promise<{ status: string } | undefined> {
    const answer = await this.#reader.get(pathOf(ref, 'hostname-activations', withPrefix('atv', id)), queryOf(ref));
    return bodyIfFound(answer, schemas.OneBucketChange, `read ${ref.id}/hostname-activations/${id}`)?.[0];
  }

  /** The names of the properties that use an include. */
  async parents(ref: AssetRef): Promise<string[]> {
    const parents = await this.#read(ref, ['parents'], schemas.itemsOf('properties', schemas.Parent));
    return parents.map(({ propertyName }) => propertyName);
  }

  edgeHostname(ref: AssetRef): Promise<z.infer<typeof schemas.EdgeHostname> | undefined> {
    return this.#one(['edgehostnames', ref.id], ref, 'edgeHostnames', schemas.EdgeHostname);
  }

  cpCode(ref: AssetRef): Promise<z.infer<typeof schemas.CpCode> | undefined> {
    return this.#one(['cpcodes', ref.id], ref, 'cpcodes', schemas.CpCode);
  }

  async #read<T>(ref: AssetRef, rest: Segments, schema: z.ZodType<T>, query?: Query): Promise<T> {
    return bodyOf(
      await this.#reader.get(pathOf(ref, ...rest), { ...queryOf(ref), ...query }),
      schema,
      `read ${[ref.id, ...rest].join('/')}`,
    );
  }

  async #list<T>(ref: AssetRef, key: string, item: z.ZodType<T>): Promise<Listed<T>> {
    return listIn(await this.#reader.get(pathOf(ref, key), queryOf(ref)), key, item, `read ${ref.id}/${key}`);
  }

  async #one<T>(path: Segments, place: Partial<Place>, key: string, schema: z.ZodType<T>): Promise<T | undefined> {
    return oneIn(await this.#reader.get(path, queryOf(place)), path, key, schema);
  }

  async #hasLeftGroup({ id, contractId, groupId }: AssetRef, listed?: AssetList): Promise<boolean> {
    if (!contractId || !groupId) return false;
    const list = listed ?? (await this.assets(kindOf(id), { contractId, groupId }).catch(fallBackOn(undefined)));
    return list !== undefined && ![...list.assets, ...list.unread].some((one) => one.id === id);
  }
}

/** Akamai's SDK takes an empty list for "not found". That is too little to call something deleted. */
function oneIn<T>(answer: Answer, path: Segments, key: string, schema: z.ZodType<T>): T | undefined {
  const name = path.slice(1).join('/');
  const items = bodyIfFound(answer, schemas.itemsOf(key, schema, 1), `read ${name}`);
  if (items?.length === 0)
    throw new Failure(`Akamai's answer for ${name} is empty. It may have been deleted: look for it in Control Center.`);
  return items?.[0];
}

/** What is in force or under way must be understood. */
function requirePresent<T>(listed: Listed<T>): Listed<T> {
  if (listed.odd.some((raw) => !schemas.Bygone.safeParse(raw).success)) throw new NotUnderstood(listed.fault);
  return listed;
}

function prefixed<T extends { id: string }>(kind: AssetKind, asset: T): T {
  return { ...asset, id: withPrefix(kind === 'includes' ? 'inc' : 'prp', asset.id) };
}
