// driftline.yaml. The descriptions become the JSON Schema that editors show.

import { z } from 'zod';
import { SecretRef } from '../../core/secrets/secret-ref.ts';
import { parsePath } from '../../core/value/glob.ts';
import type { Provider } from '../../providers/provider.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { CodeSettings } from '../../repositories/settings.ts';
import { SOURCE_SETTINGS, type SourceSettings } from '../../sources/registry.ts';
import { Age, Days, Duration } from './duration.ts';
import { Notifications } from './notifications-schema.ts';
import { ServerSettings, SignInSettings } from './team-schema.ts';

const Text = z.string().min(1);
const Globs = z.array(Text);

const FieldPath = Text.describe('A path as the diff shows it, such as "backend > * > weight". It covers all below it.')
  .transform(parsePath)
  .pipe(z.array(z.string(), 'must be names joined by " > ", such as backend > east > weight'));

const Resource = Text.optional().describe('Only resources whose address or URN matches this glob.');

const everySource = {
  name: Text.optional().describe('What the dashboard calls it.'),
  passphrase: SecretRef.optional().describe("Where the passphrase of its states' encryption or secrets is."),
  code: CodeSettings.optional(),
};

const Push = z.strictObject({
  type: z.literal('push').describe('States that a pipeline pushes to the API.'),
  name: Text.optional().describe('What the audit log calls the pipeline.'),
  states: Globs.min(1).describe('Globs of the state names that it covers.'),
  token: SecretRef.optional().describe('Where its token is: 20 or more characters of your choice.'),
  allow_repairs: z.boolean().optional().describe('Let repairs rely on these states. Default: false.'),
  owns: Globs.optional().describe('Globs of the names or ids of services for which these states go before any other.'),
  code: CodeSettings.optional(),
});
export type PushSettings = z.infer<typeof Push>;
export type ListedSource = SourceSettings & z.infer<z.ZodObject<typeof everySource>>;

const Source = z
  .discriminatedUnion('type', [
    Push,
    ...SOURCE_SETTINGS.map((settings: z.ZodObject) => settings.safeExtend(everySource)),
  ])
  .pipe(z.custom<ListedSource | PushSettings>());

const everyConnection = {
  name: Text.optional().describe("What the dashboard calls it. Default: the CDN's name."),
  provider: Text,
  states: Globs.min(1).optional().describe('Globs of the state names that belong to this account. Default: all.'),
  resources: Globs.min(1)
    .optional()
    .describe('Globs of the addresses or URNs that belong to this account. Default: all.'),
  allow_repairs: z
    .boolean()
    .optional()
    .describe('Let confirmed repairs write to it. Default: as --allow-repairs says.'),
  interval: Duration.optional().describe('The pause between its scans.'),
};

/** The keys that every connection has, and those of its provider. */
export type ConnectionEntry = z.infer<z.ZodObject<typeof everyConnection>> & Readonly<Record<string, unknown>>;

function connectionTo({ name, settings }: Provider): z.ZodObject {
  const own = Object.entries(settings).map(([key, { kind, description }]) => [
    key,
    (kind === 'secret' ? SecretRef : Text).optional().describe(description),
  ]);
  return z.strictObject({ ...everyConnection, provider: z.literal(name), ...Object.fromEntries(own) });
}

const [firstConnection = z.strictObject(everyConnection), ...otherConnections] = PROVIDERS.map(connectionTo);
const Connection = z
  .discriminatedUnion('provider', [firstConnection, ...otherConnections])
  .pipe(z.custom<ConnectionEntry>());

/** A key with nothing under it, as is left when its entries are commented out, is as good as absent. */
function section<T extends z.ZodType>(schema: T, description: string): z.ZodOptional<z.ZodNullable<T>> {
  return schema.nullish().describe(description);
}

export const Configuration = z.strictObject({
  version: z.literal(1).optional().describe("The version of this file's format."),
  sources: section(z.array(Source), 'Where states come from. Default: the states under this folder.'),
  connections: section(
    z.array(Connection),
    'CDN accounts. A CDN with none is read with the credentials in the environment.',
  ),
  interval: Duration.optional().describe('The pause between scans, for connections that do not say.'),
  settle_time: Duration.optional().describe('How long a new difference may be an apply under way. Default: 10m.'),
  plans: section(
    z.strictObject({
      types: Globs.optional().describe("Globs of other providers' types to report too, such as aws_route53_record."),
      stale_after: Age.optional().describe('When a plan is too old. Default: 30h. Once set, that is notified too.'),
      refreshed: z.boolean().optional().describe('Every plan is made with a refresh. Default: false.'),
    }),
    'What plans report of the types that Driftline does not read.',
  ),
  retention: Days.optional().describe('How long history is kept. Default: 400d.'),
  record_contents: z
    .boolean()
    .optional()
    .describe('Put changes to items, entries and snippets that no state manages on the timeline. Default: true.'),
  notifications: section(Notifications, 'Who is told when something opens, gets worse, is resolved or stays unknown.'),
  server: section(ServerSettings, 'Where the dashboard listens, and how browsers reach it.'),
  sign_in: section(SignInSettings, 'OpenID Connect, in place of the one access token.'),
  approval: section(Globs, "Globs of the labels whose services are repaired only with a second person's approval."),
  labels: section(z.record(z.string(), Globs), 'Environment labels, each with globs of the state names that carry it.'),
  standby: section(Globs, 'Globs of the names or ids of services that may be off.'),
  ignore: section(
    z.array(
      z.strictObject({
        path: FieldPath,
        service: Text.optional().describe('Only services whose name or id matches this glob.'),
        resource: Resource,
        reason: Text.optional().describe('Who owns it instead.'),
      }),
    ),
    'Paths that something else owns. They are never drift and never repaired.',
  ),
  secrets: section(
    z.array(z.strictObject({ path: FieldPath, resource: Resource })),
    'Further paths whose values are masked.',
  ),
});
export type Configuration = z.infer<typeof Configuration>;

export function jsonSchema(): object {
  return { title: 'driftline.yaml', ...z.toJSONSchema(Configuration, { io: 'input', target: 'draft-7' }) };
}
