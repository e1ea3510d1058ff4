import type { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import type { Segments } from '../../../gateway/allow-list.ts';
import type { Query, Reader } from '../../../gateway/gateway.ts';
import { type Network, withPrefix } from '../ids.ts';
import { bodyIfFound, bodyOf } from './answers.ts';
import * as schemas from './schemas.ts';

const HOSTNAMES_PER_PAGE = 999;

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

export function kindOf(id: string): AssetKind {
  return id.startsWith('inc_') ? 'includes' : 'properties';
}

export function pathOf({ id }: AssetRef, ...rest: Segments): Segments {
  return [kindOf(id), id, ...rest];
}

/** An include's activation has a UUID, which takes no prefix. */
export function activationPath(ref: AssetRef, id: string): Segments {
  return pathOf(ref, 'activations', kindOf(ref.id) === 'includes' ? id : withPrefix('atv', id));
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
    const groups = bodyOf(
      await this.#reader.get(['groups']),
      schemas.itemsOf('groups', schemas.Group),
      'list the groups',
    );
    return groups.flatMap(({ groupId, contractIds }) =>
      (contractIds ?? []).map((contractId) => ({ contractId, groupId })),
    );
  }

  async assets(kind: AssetKind, place: Place): Promise<schemas.Asset[]> {
    const listed = bodyOf(
      await this.#reader.get([kind], queryOf(place)),
      schemas.itemsOf(kind, schemas.Asset),
      `list the ${kind} of group ${place.groupId}`,
    );
    return listed.map((asset) => prefixed(kind, asset));
  }

  /** It may have moved to another group, so only an answer to its id alone shows that it is gone. */
  async asset(ref: AssetRef): Promise<schemas.Asset | undefined> {
    const kind = kindOf(ref.id);
    const inPlace = kind === 'includes' ? await this.#one(pathOf(ref), ref, kind, schemas.Asset) : undefined;
    const asset = inPlace ?? (await this.#one(pathOf(ref), {}, kind, schemas.Asset));
    return asset && prefixed(kind, asset);
  }

  /** The newest 500 at most. */
  versions(ref: AssetRef): Promise<schemas.Version[]> {
    return this.#read(ref, ['versions'], schemas.itemsOf('versions', schemas.Version));
  }

  version(ref: AssetRef, version: number): Promise<schemas.Version | undefined> {
    return this.#one(pathOf(ref, 'versions', version), ref, 'versions', schemas.Version);
  }

  /** Newest first. */
  async activations(ref: AssetRef): Promise<schemas.Activation[]> {
    const activations = await this.#read(ref, ['activations'], schemas.itemsOf('activations', schemas.Activation));
    return activations.sort(
      (a, b) => b.submitDate - a.submitDate || Number(b.activationId) - Number(a.activationId) || 0,
    );
  }

  activation(ref: AssetRef, id: string): Promise<schemas.Activation | undefined> {
    return this.#one(activationPath(ref, id), ref, 'activations', schemas.Activation);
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
    for (;;) {
      const page = { offset: all.length, limit: HOSTNAMES_PER_PAGE };
      const { hostnameActivations, nextLink } = await this.#read(
        ref,
        ['hostname-activations'],
        schemas.BucketChanges,
        page,
      );
      all.push(...hostnameActivations.items);
      if (!nextLink || hostnameActivations.items.length === 0) return all;
    }
  }

  bucketChange(ref: AssetRef, id: string): Promise<schemas.BucketChange | undefined> {
    const path = pathOf(ref, 'hostname-activations', withPrefix('atv', id));
    return this.#one(path, ref, 'hostnameActivations', schemas.BucketChange);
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

  async #one<T>(path: Segments, place: Partial<Place>, key: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const one = schemas.itemsOf(key, schema).refine((items) => items.length === 1);
    return bodyIfFound(await this.#reader.get(path, queryOf(place)), one, `read ${path.slice(1).join('/')}`)?.[0];
  }
}

function prefixed(kind: AssetKind, asset: schemas.Asset): schemas.Asset {
  return { ...asset, id: withPrefix(kind === 'includes' ? 'inc' : 'prp', asset.id) };
}
