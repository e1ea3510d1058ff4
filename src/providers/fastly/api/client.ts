import type { z } from 'zod';
import { explain, Failure } from '../../../core/failure.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import type { Segments } from '../../../http/allow-list.ts';
import type { Answer } from '../../../http/exchange.ts';
import type { Reader } from '../../../http/gateway.ts';
import { bodyIfFound, bodyOf, titleOf } from './answers.ts';
import { allPages, pages } from './paging.ts';
import * as schemas from './schemas.ts';

/** Until it is known how heavy an account's services are. */
export const SERVICES_PER_PAGE = 200;
const LIST_OPTIONS = { timeoutMs: MINUTE };
const ITEMS_PER_PAGE = 100;

export interface VersionRef {
  service: string;
  version: number;
}

export function versionPath({ service, version }: VersionRef, ...rest: Segments): Segments {
  return ['service', service, 'version', version, ...rest];
}

/** Fastly's reads, parsed. A method answers `undefined` for something that Fastly says does not exist. */
export class FastlyClient {
  readonly #reader: Reader;

  constructor(reader: Reader) {
    this.#reader = reader;
  }

  /** When a page fails, the services before it are still returned, with the fault. */
  async services(pageSize = SERVICES_PER_PAGE): Promise<{ services: schemas.Service[]; fault?: string }> {
    const services: schemas.Service[] = [];
    const listing = pages({
      schema: schemas.ServiceList,
      what: 'list the services',
      keyOf: ({ id }) => id,
      page: (page) => this.#reader.get(['service'], { page, per_page: pageSize }, LIST_OPTIONS),
    });
    try {
      for await (const page of listing) services.push(...page.filter((one) => 'versions' in one).filter(isWhole));
      return { services };
    } catch (error) {
      return { services, fault: explain(error) };
    }
  }

  async service(id: string): Promise<schemas.Service | undefined> {
    return serviceIn(await this.#reader.get(['service', id]));
  }

  /** Unlike `service`, this is known to answer for a deleted service too. It does not say whether one is paused. */
  async serviceFromDetails(id: string): Promise<schemas.Service | undefined> {
    return serviceIn(await this.#reader.get(['service', id, 'details']));
  }

  async details({ service, version }: VersionRef): Promise<z.infer<typeof schemas.Details>['version']> {
    const answer = await this.#reader.get(['service', service, 'details'], { version });
    const details = bodyOf(answer, schemas.Details, `read version ${version}`).version;
    if (details.number !== version)
      throw new Failure(`Asked for version ${version}, Fastly answered with another. Try again.`);
    return details;
  }

  /** Something below a version that must exist, such as `logging/s3`. */
  async part<T>(ref: VersionRef, path: string, schema: z.ZodType<T>): Promise<T> {
    return bodyOf(
      await this.#reader.get(versionPath(ref, ...path.split('/'))),
      schema,
      `read ${path} of version ${ref.version}`,
    );
  }

  async optionalPart<T>(ref: VersionRef, path: Segments, schema: z.ZodType<T>): Promise<T | undefined> {
    return bodyIfFound(await this.#reader.get(versionPath(ref, ...path)), schema, `read version ${ref.version}`);
  }

  async dictionaryItems(service: string, id: string): Promise<Record<string, string> | undefined> {
    const path = ['service', service, 'dictionary', id, 'items'];
    const items = await this.#list(path, schemas.Items, "list the dictionary's items", ({ item_key }) => item_key);
    return items && asMap(items);
  }

  aclEntries(service: string, id: string): Promise<JsonObject[] | undefined> {
    return this.#list(
      ['service', service, 'acl', id, 'entries'],
      schemas.AclEntries,
      "list the ACL's entries",
      (entry) => entry.id,
    );
  }

  async storeItems(id: string): Promise<Record<string, string> | undefined> {
    const path = ['resources', 'stores', 'config', id, 'items'];
    const items = await this.#list(path, schemas.Items, "list the config store's items", ({ item_key }) => item_key);
    return items && asMap(items);
  }

  async snippet(service: string, id: string): Promise<JsonObject | undefined> {
    return bodyIfFound(
      await this.#reader.get(['service', service, 'snippet', id]),
      schemas.SnippetContent,
      'read the snippet',
    );
  }

  /** Only Fastly's own words for "off" mean off. The Terraform provider takes any error for that. */
  async isProductOn(service: string, product: string): Promise<boolean> {
    const answer = await this.#reader.get(['enabled-products', 'v1', product, 'services', service]);
    if (answer.status === 400 && titleOf(answer) === 'no product on service') return false;
    bodyOf(answer, schemas.AnyObject, `say whether ${product} is on`);
    return true;
  }

  async productConfiguration(service: string, product: string): Promise<JsonObject> {
    const answer = await this.#reader.get(['enabled-products', 'v1', product, 'services', service, 'configuration']);
    return bodyOf(answer, schemas.ProductConfiguration, `read the settings of ${product}`).configuration;
  }

  /** The ids of the account's services that have the product on. */
  async servicesWith(product: string): Promise<string[]> {
    const answer = await this.#reader.get(['enabled-products', 'v1', product, 'services']);
    return bodyOf(answer, schemas.ProductServices, `list the services that have ${product}`).services ?? [];
  }

  /** The account's, or those of one service. */
  async domains(service?: string): Promise<schemas.Domain[]> {
    const domains: schemas.Domain[] = [];
    const cursors = new Set<string>();
    for (let cursor = ''; !cursors.has(cursor); ) {
      cursors.add(cursor);
      const answer = await this.#reader.get(['domain-management', 'v1', 'domains'], {
        limit: ITEMS_PER_PAGE,
        ...(service && { service_id: service }),
        ...(cursor && { cursor }),
      });
      const { data, meta } = bodyOf(answer, schemas.DomainPage, 'list the domains');
      domains.push(...data);
      cursor = meta.next_cursor ?? '';
    }
    return domains;
  }

  async domain(id: string): Promise<schemas.Domain | undefined> {
    return bodyIfFound(
      await this.#reader.get(['domain-management', 'v1', 'domains', id]),
      schemas.Domain,
      'read the domain',
    );
  }

  /** The service's latest events of one type, newest first. */
  async events(service: string, type: string): Promise<schemas.Event[]> {
    return (await this.eventPage(service, type, { number: 1, size: 20 })).events;
  }

  async eventPage(
    service: string,
    type: string,
    { number, size }: { number: number; size: number },
  ): Promise<{ events: schemas.Event[]; hasNext: boolean }> {
    const answer = await this.#reader.get(['events'], {
      'filter[service_id]': service,
      'filter[event_type]': type,
      sort: '-created_at',
      'page[number]': number,
      'page[size]': size,
    });
    const { data, links } = bodyOf(answer, schemas.EventPage, 'list events');
    const events = data.filter(({ event_type }) => event_type === type).sort((a, b) => b.created_at - a.created_at);
    return { events, hasNext: Boolean(links?.next) };
  }

  async userName(id: string): Promise<string> {
    const { name, login } = bodyOf(await this.#reader.get(['user', id]), schemas.User, 'read a user');
    return name || login;
  }

  async token(): Promise<schemas.Token> {
    return bodyOf(await this.#reader.get(['tokens', 'self']), schemas.Token, 'describe the token');
  }

  async #list<T>(
    path: Segments,
    schema: z.ZodType<T[]>,
    what: string,
    keyOf: (item: T) => string,
  ): Promise<T[] | undefined> {
    const page = (number: number): Promise<Answer> =>
      this.#reader.get(path, { page: number, per_page: ITEMS_PER_PAGE });
    // Only a 404 for the first page means that the list is gone.
    const first = await page(1);
    if (bodyIfFound(first, schema, what) === undefined) return undefined;
    return allPages({ schema, what, keyOf, page: async (number) => (number === 1 ? first : page(number)) });
  }
}

/** A service is born with a version. Listed with none, it would pass for one that is off. */
function isWhole({ versions, deleted_at }: schemas.Service): boolean {
  return versions.length > 0 || Boolean(deleted_at);
}

function serviceIn(answer: Answer): schemas.Service | undefined {
  const service = bodyIfFound(answer, schemas.Service, 'read the service');
  if (service && !isWhole(service))
    throw new Failure('Fastly answered with none of the service’s versions. Try again.');
  return service;
}

function asMap(items: z.infer<typeof schemas.Items>): Record<string, string> {
  return Object.fromEntries(items.map(({ item_key, item_value }) => [item_key, item_value]));
}
