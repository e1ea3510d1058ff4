import type { z } from 'zod';
import { explain, Failure } from '../../../core/failure.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import type { Segments } from '../../../http/allow-list.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import type { Answers } from '../../../http/error-rules.ts';
import type { CallOptions, Reader } from '../../../http/gateway.ts';
import { allPages, type Listing, type PageReader, pages } from '../../../http/paging.ts';
import { ifAbsent } from '../../../http/refusal.ts';
import { ANSWERS, bodyOf, titleOf } from './errors.ts';
import * as schemas from './schemas.ts';

/** Until it is known how heavy an account's services are. */
export const SERVICES_PER_PAGE = 200;
const ITEMS_PER_PAGE = 100;
export const DOMAINS = ['domain-management', 'v1', 'domains'];

const { label } = ANSWERS;

export interface VersionRef {
  service: string;
  version: number;
}

export function versionPath({ service, version }: VersionRef, ...rest: Segments): Segments {
  return ['service', service, 'version', version, ...rest];
}

/** Fastly's reads, parsed. A method answers `undefined` for something that Fastly says does not exist. */
export class FastlyClient {
  readonly #api: ApiReader;
  readonly #answers: Answers;

  /** A family has `answers` of its own. */
  constructor(reader: Reader, answers = ANSWERS) {
    this.#api = new ApiReader(reader, answers);
    this.#answers = answers;
  }

  /** When a page fails, the services before it are still returned, with the fault. */
  async services(
    pageSize = SERVICES_PER_PAGE,
  ): Promise<{ services: schemas.Service[]; unread: schemas.ServiceName[]; fault?: string }> {
    const services: schemas.Service[] = [];
    const unread: schemas.ServiceName[] = [];
    const page = this.#numbered(['service'], schemas.ServiceList, pageSize, { timeoutMs: MINUTE });
    try {
      for await (const { items } of pages({ label, what: 'list the services', page, keyOf: ({ id }) => id }))
        for (const one of items)
          if ('versions' in one && isWhole(one)) services.push(one);
          else unread.push(one);
      return { services, unread };
    } catch (error) {
      return { services, unread, fault: explain(error) };
    }
  }

  service(id: string): Promise<schemas.Service | undefined> {
    return this.#service(['service', id]);
  }

  /** Unlike `service`, this is known to answer for a deleted service too. It does not say whether one is paused. */
  serviceFromDetails(id: string): Promise<schemas.Service | undefined> {
    return this.#service(['service', id, 'details']);
  }

  async details({ service, version }: VersionRef): Promise<z.infer<typeof schemas.Details>['version']> {
    const path = ['service', service, 'details'];
    const details = (await this.#api.read(`read version ${version}`, schemas.Details, path, { version })).version;
    if (details.number !== version)
      throw new Failure(`Asked for version ${version}, Fastly answered with another. Try again.`);
    return details;
  }

  /** Something below a version that must exist, such as `logging/s3`. */
  part<T>(ref: VersionRef, path: string, schema: z.ZodType<T>): Promise<T> {
    return this.#api.read(`read ${path} of version ${ref.version}`, schema, versionPath(ref, ...path.split('/')));
  }

  optionalPart<T>(ref: VersionRef, path: Segments, schema: z.ZodType<T>): Promise<T | undefined> {
    return this.#api.find(`read version ${ref.version}`, schema, versionPath(ref, ...path));
  }

  dictionaryItems(service: string, id: string): Promise<Record<string, string> | undefined> {
    return this.#items("list the dictionary's items", ['service', service, 'dictionary', id, 'items']);
  }

  storeItems(id: string): Promise<Record<string, string> | undefined> {
    return this.#items("list the config store's items", ['resources', 'stores', 'config', id, 'items']);
  }

  aclEntries(service: string, id: string, limit?: number): Promise<JsonObject[] | undefined> {
    const page = this.#numbered(['service', service, 'acl', id, 'entries'], schemas.AclEntries);
    return allPages({ label, what: "list the ACL's entries", page, keyOf: (entry) => entry.id }, limit).catch(ifAbsent);
  }

  /** Only Fastly's own words for "off" mean off. The Terraform provider takes any error for that. */
  async isProductOn(service: string, product: string): Promise<boolean> {
    const answer = await this.#api.get(productPath(product, service));
    if (answer.status === 400 && titleOf(answer) === 'no product on service') return false;
    bodyOf(answer, schemas.AnyObject, `say whether ${product} is on`);
    return true;
  }

  async productConfiguration(service: string, product: string): Promise<JsonObject> {
    const path = productPath(product, service, 'configuration');
    return (await this.#api.read(`read the settings of ${product}`, schemas.ProductConfiguration, path)).configuration;
  }

  /** The ids of the account's services that have the product on. */
  async servicesWith(product: string): Promise<string[]> {
    const what = `list the services that have ${product}`;
    return (await this.#api.read(what, schemas.ProductServices, productPath(product))).services ?? [];
  }

  /** The account's, or those of one service. */
  domains(service?: string): Promise<schemas.Domain[]> {
    const page: PageReader<schemas.Domain, string> = async (cursor, what) => {
      const query = { limit: ITEMS_PER_PAGE, ...(service && { service_id: service }), ...(cursor && { cursor }) };
      const { data, meta } = await this.#api.read(what, schemas.DomainPage, DOMAINS, query);
      return { items: data, next: meta.next_cursor };
    };
    return allPages({ label, what: 'list the domains', page, keyOf: ({ id }) => id });
  }

  /** The service's latest events of one type, newest first. */
  async events(service: string, type: string): Promise<readonly schemas.Event[]> {
    return (await this.eventPages(service, type, 20).page(1, 'list events')).items;
  }

  /** Newest first. A new event pushes the others down, so a page can repeat one and none is skipped. */
  eventPages(service: string, type: string, size: number): Listing<schemas.Event, number> {
    const filter = { 'filter[service_id]': service, 'filter[event_type]': type, sort: '-created_at' };
    const page: PageReader<schemas.Event, number> = async (number = 1, what) => {
      const query = { ...filter, 'page[number]': number, 'page[size]': size };
      const { data, links } = await this.#api.read(what, schemas.EventPage, ['events'], query);
      const items = data.filter(({ event_type }) => event_type === type).sort((a, b) => b.created_at - a.created_at);
      return { items, next: links?.next ? number + 1 : undefined };
    };
    return { label, what: 'list events', page };
  }

  async userName(id: string): Promise<string> {
    const { name, login } = await this.#api.read('read a user', schemas.User, ['user', id]);
    return name || login;
  }

  token(): Promise<schemas.Token> {
    return this.#api.read('describe the token', schemas.Token, ['tokens', 'self']);
  }

  async #service(path: Segments): Promise<schemas.Service | undefined> {
    const service = await this.#api.find('read the service', schemas.Service, path);
    if (service && !isWhole(service))
      throw new Failure('Fastly answered with none of the service’s versions. Try again.');
    return service;
  }

  async #items(what: string, path: Segments): Promise<Record<string, string> | undefined> {
    const page = this.#numbered(path, schemas.Items);
    const items = await allPages({ label, what, page, keyOf: ({ item_key }) => item_key }).catch(ifAbsent);
    return items && Object.fromEntries(items.map(({ item_key, item_value }) => [item_key, item_value]));
  }

  /** Pages are asked for by number. The `Link` header only says whether there is another. */
  #numbered<T>(
    path: Segments,
    schema: z.ZodType<T[]>,
    size = ITEMS_PER_PAGE,
    options?: CallOptions,
  ): PageReader<T, number> {
    return async (page = 1, what) => {
      const answer = await this.#api.get(path, { page, per_page: size }, options);
      const hasNext = /rel="?next\b/.test(answer.headers.get('link') ?? '');
      return { items: this.#answers.bodyOf(answer, schema, what), next: hasNext ? page + 1 : undefined };
    };
  }
}

export function productPath(product: string, ...rest: Segments): Segments {
  return ['enabled-products', 'v1', product, 'services', ...rest];
}

/** A service is born with a version. Listed with none, it would pass for one that is off. */
function isWhole({ versions, deleted_at }: schemas.Service): boolean {
  return versions.length > 0 || Boolean(deleted_at);
}
