// Fastly's answers, as far as Driftline relies on them. The blocks inside a version are read by the field tables.
import { z } from 'zod';
import { isObject, type JsonObject } from '../../../core/value/json.ts';

const Instant = z
  .string()
  .catch('')
  .transform((written) => Date.parse(written) || 0);
const Text = z
  .string()
  .nullish()
  .transform((written) => written ?? '');

/** For what is only shown. */
const Remark = z.string().catch('');

export const AnyObject = z.custom<JsonObject>(isObject);
export const ObjectList = z.array(AnyObject);

export const Version = z.object({
  number: z.coerce.number().int(),
  active: z.boolean(),
  locked: z.boolean(),
  comment: Remark,
  updated_at: Instant,
  environments: z
    .array(z.object({ name: z.string() }))
    .nullish()
    .catch(undefined),
});
export type Version = z.infer<typeof Version>;

/** A service's own `version` field is left out: it holds a number even when nothing is active. */
export const Service = z.object({
  id: z.string(),
  name: z.string(),
  comment: Text,
  type: z.string().nullish().catch(undefined),
  paused: z.boolean().nullish(),
  updated_at: Instant,
  deleted_at: z.string().nullish(),
  versions: z.array(Version),
});
export type Service = z.infer<typeof Service>;

/** What is left to say of one that is not understood. */
const ServiceName = z.object({ id: z.string(), name: z.string().optional().catch(undefined) });
export type ServiceName = z.infer<typeof ServiceName>;

/** One that is misshapen counts as not listed, and is then read by itself. */
export const ServiceList = z.array(z.union([Service, ServiceName]));

/** A director's members come as names from its own list, and may come as objects inside `details`. */
export const Director = z.looseObject({
  name: z.string(),
  backends: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])).nullish(),
});

export const Details = z.object({
  version: z.looseObject({
    number: z.coerce.number(),
    locked: z.boolean(),
    // What is missing or misshapen here is asked for by a call of its own.
    settings: AnyObject.optional().catch(undefined),
    directors: z.array(Director).optional().catch(undefined),
    snippets: ObjectList.optional().catch(undefined),
  }),
});

export const Package = z.object({ metadata: AnyObject });

export const Items = z.array(z.object({ item_key: z.string(), item_value: Text }));

export const AclEntries = z.array(z.looseObject({ id: z.string(), ip: z.string() }));

export const SnippetContent = z.object({ content: z.string().nullable() });

export const ProductConfiguration = z.object({ configuration: AnyObject });

export const ProductServices = z.object({ services: z.array(z.string()).nullish() });

export const Domain = z.looseObject({ id: z.string(), fqdn: z.string() });
export type Domain = z.infer<typeof Domain>;

export const DomainPage = z.object({ data: z.array(Domain), meta: z.object({ next_cursor: z.string().nullish() }) });

const Update = z.object({ old: AnyObject, new: AnyObject });

/** Which of a service's own fields an update's metadata shows as changed. */
function changedIn(metadata: unknown): string[] {
  const update = Update.safeParse(metadata).data;
  return ['name', 'comment'].filter((field) => update && update.old[field] !== update.new[field]);
}

/** An event's `metadata` can hold secrets, so it is dropped here. */
export const Event = z
  .object({
    id: z.string(),
    attributes: z.object({
      event_type: z.string(),
      description: Remark,
      created_at: Instant,
      user_id: z.string().nullish().catch(undefined),
      admin: z.boolean().nullish().catch(undefined),
      metadata: z.unknown().optional(),
    }),
  })
  .transform(({ id, attributes: { metadata, ...attributes } }) => ({
    id,
    ...attributes,
    changed: changedIn(metadata),
  }));
export type Event = z.infer<typeof Event>;

export const EventPage = z.object({ data: z.array(Event), links: z.object({ next: z.string().nullish() }).nullish() });

export const User = z.object({ name: Remark, login: Remark });

export const Token = z.object({ scope: z.string(), expires_at: Instant, services: z.array(z.string()).nullish() });
export type Token = z.infer<typeof Token>;

export const Validation = z.object({ status: z.string(), msg: Text });

export const NewVersion = z.object({ number: z.coerce.number().int() });

/** Fastly has three shapes of error. The longer `detail` of each is dropped, because it echoes input. */
export const ErrorTitle = z.union([
  z.object({ msg: z.string() }).transform(({ msg }) => msg),
  z.object({ title: z.string() }).transform(({ title }) => title),
  z.object({ errors: z.array(z.object({ title: z.string() })) }).transform(({ errors }) => errors[0]?.title ?? ''),
]);
