import type { z } from 'zod';
import { isAllowed } from '../../../http/allow-list.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import type { Query, Reader } from '../../../http/gateway.ts';
import { allPages, linkWithin, type PageReader, queryOfLink } from '../../../http/paging.ts';
import { againIf, isEmptyList } from '../../kit/read/again.ts';
import type { ReadCache } from '../../kit/read/cache.ts';
import { type ArmId, KINDS, type Kind, listPath, ROUTING, resourceGroupOf, subscriptionOf, titleOf } from '../ids.ts';
import { activityPath, activityQuery, LogRow } from './activity-log.ts';
import { POLL } from './endpoint.ts';
import { ANSWERS } from './errors.ts';
import { ArmObject, ListedObject, Operation, pageOf } from './schemas.ts';
import { apiVersionOf } from './versions.ts';

export function versionFor(kind: Kind): Query {
  return { 'api-version': apiVersionOf(kind) };
}

export function segmentsOf(path: string): string[] {
  return path.split('/').slice(1);
}

export class ArmClient {
  readonly #api: ApiReader;
  readonly #origin: string;
  readonly #cache: ReadCache | undefined;

  constructor(reader: Reader, origin: string, cache?: ReadCache) {
    this.#cache = cache;
    this.#api = new ApiReader(reader, ANSWERS);
    this.#origin = origin;
  }

  /** Undefined means that Azure says it does not exist. */
  get(id: ArmId): Promise<ArmObject | undefined> {
    return this.#api.find(`read ${titleOf(id)}`, ArmObject, segmentsOf(id.path), versionFor(id.kind));
  }

  profiles(subscription: string): Promise<ArmObject[]> {
    const path = `/subscriptions/${subscription}/providers/Microsoft.Cdn/profiles`;
    return this.#objects("list the subscription's profiles", path, 'profile');
  }

  children(parent: ArmId, kind: Kind): Promise<ArmObject[]> {
    const what = `list the ${KINDS[kind].segment} of ${titleOf(parent)}`;
    const read = (): Promise<ArmObject[]> => this.#objects(what, listPath(parent, kind), kind);
    const trustsFirst = !ROUTING.includes(kind);
    return (
      this.#cache?.confirmEmpty(`${parent.key} ${kind}`, read, isEmptyList, { trustsFirst }) ??
      againIf(read, (list) => isEmptyList(list) && !trustsFirst)
    );
  }

  /** The Activity Log of the resource group that `id` is in, and how many of its rows were not understood. */
  async activity(id: ArmId, from: number, to: number): Promise<{ rows: LogRow[]; unread: number }> {
    const query = activityQuery(resourceGroupOf(id), from, to);
    const path = activityPath(subscriptionOf(id));
    const page = this.#linked(LogRow.nullable().catch(null), path, query);
    const listed = await allPages({ label: ANSWERS.label, what: 'read the Activity Log', page });
    const rows = listed.filter((row) => row !== null);
    return { rows, unread: listed.length - rows.length };
  }

  /** Undefined when it cannot be polled: the link leads elsewhere, it has expired, or the role does not reach it. */
  async operation(link: string): Promise<Operation | undefined> {
    const url = linkWithin(this.#origin, link);
    const path = segmentsOf(url?.pathname.replace(/\/operationresults\//i, '/operationresults/') ?? '');
    if (!url || !isAllowed([POLL], 'GET', path)) return undefined;
    const answer = await this.#api.get(path.map(decodeURIComponent), Object.fromEntries(url.searchParams));
    return Operation.safeParse(answer.body).data;
  }

  #objects(what: string, path: string, kind: Kind): Promise<ArmObject[]> {
    const page = this.#linked(ListedObject, path, versionFor(kind));
    return allPages({ label: ANSWERS.label, what, page, keyOf: ({ id }) => id.toLowerCase() || undefined });
  }

  /** Each page links to the next, and the link has the filter in it. */
  #linked<T>(item: z.ZodType<T>, path: string, first: Query): PageReader<T, string> {
    const { $filter: _, ...version } = first;
    const list = { label: ANSWERS.label, origin: this.#origin, path };
    return async (link, what) => {
      const query = link ? { ...version, ...queryOfLink(link, list) } : first;
      const { value, nextLink } = await this.#api.read(what, pageOf(item), segmentsOf(path), query);
      return { items: value, next: nextLink };
    };
  }
}
