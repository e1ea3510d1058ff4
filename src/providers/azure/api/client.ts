import type { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import { isAllowed } from '../../../http/allow-list.ts';
import type { Query, Reader } from '../../../http/gateway.ts';
import { EmptyAnswers, isEmptyList } from '../../kit/empty-answers.ts';
import { type ArmId, KINDS, type Kind, listPath, ROUTING, resourceGroupOf, subscriptionOf, titleOf } from '../ids.ts';
import { activityPath, activityQuery, LogRow } from './activity-log.ts';
import { ArmObject, bodyOf, isGone, ListedObject, Operation, pageOf } from './answers.ts';
import { POLL } from './endpoint.ts';
import { apiVersionOf } from './versions.ts';

const MOST_PAGES = 1000;

export function versionFor(kind: Kind): Query {
  return { 'api-version': apiVersionOf(kind) };
}

export function segmentsOf(path: string): string[] {
  return path.split('/').slice(1);
}

export class ArmClient {
  readonly #reader: Reader;
  readonly #origin: string;
  readonly #emptyAnswers: EmptyAnswers;

  constructor(reader: Reader, origin: string, emptyAnswers = new EmptyAnswers()) {
    this.#emptyAnswers = emptyAnswers;
    this.#reader = reader;
    this.#origin = origin;
  }

  /** Undefined means that Azure says it does not exist. */
  async get(id: ArmId): Promise<ArmObject | undefined> {
    const answer = await this.#reader.get(segmentsOf(id.path), versionFor(id.kind));
    return isGone(answer) ? undefined : bodyOf(answer, ArmObject, `read ${titleOf(id)}`);
  }

  profiles(subscription: string): Promise<ArmObject[]> {
    const path = `/subscriptions/${subscription}/providers/Microsoft.Cdn/profiles`;
    return this.#list(ListedObject, path, versionFor('profile'), "list the subscription's profiles");
  }

  children(parent: ArmId, kind: Kind): Promise<ArmObject[]> {
    const what = `list the ${KINDS[kind].segment} of ${titleOf(parent)}`;
    const read = (): Promise<ArmObject[]> => this.#list(ListedObject, listPath(parent, kind), versionFor(kind), what);
    return this.#emptyAnswers.confirmed(`${parent.key} ${kind}`, read, isEmptyList, {
      trustsFirst: !ROUTING.includes(kind),
    });
  }

  /** The Activity Log of the resource group that `id` is in, and how many of its rows were not understood. */
  async activity(id: ArmId, from: number, to: number): Promise<{ rows: LogRow[]; unread: number }> {
    const query = activityQuery(resourceGroupOf(id), from, to);
    const path = activityPath(subscriptionOf(id));
    const listed = await this.#list(LogRow.nullable().catch(null), path, query, 'read the Activity Log');
    const rows = listed.filter((row) => row !== null);
    return { rows, unread: listed.length - rows.length };
  }

  /** Undefined when it cannot be polled: the link leads elsewhere, it has expired, or the role does not reach it. */
  async operation(link: string): Promise<Operation | undefined> {
    const url = this.#ownUrl(link);
    const path = segmentsOf(url?.pathname.replace(/\/operationresults\//i, '/operationresults/') ?? '');
    if (!url || !isAllowed([POLL], 'GET', path)) return undefined;
    const answer = await this.#reader.get(path.map(decodeURIComponent), Object.fromEntries(url.searchParams));
    return Operation.safeParse(answer.body).data;
  }

  /** All of a list or none of it, since half a list would pass for a whole one. */
  async #list<T>(item: z.ZodType<T>, path: string, first: Query, what: string): Promise<T[]> {
    const items: T[] = [];
    const { $filter: _, ...version } = first;
    let query = first;
    const followed = new Set<string>();
    while (followed.size < MOST_PAGES) {
      const { value, nextLink } = bodyOf(await this.#reader.get(segmentsOf(path), query), pageOf(item), what);
      items.push(...value);
      if (!nextLink) return items;
      if (followed.has(nextLink)) break;
      followed.add(nextLink);
      const next = this.#ownUrl(nextLink);
      if (next?.pathname.toLowerCase() !== encodeURI(path).toLowerCase())
        throw new Failure(`Asked to ${what}, Azure linked to a next page at another address, which is not followed.`);
      query = { ...version, ...Object.fromEntries(next.searchParams) };
    }
    throw new Failure(`Asked to ${what}, Azure gave pages without end. Try again.`);
  }

  #ownUrl(link: string): URL | undefined {
    const url = URL.canParse(link) ? new URL(link) : undefined;
    return url?.origin === this.#origin ? url : undefined;
  }
}
