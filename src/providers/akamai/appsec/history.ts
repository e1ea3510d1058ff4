// Who put which version on production, and how versions differ.

import { withSides } from '../../../core/episode/changes.ts';
import type { ResourceChange, ServiceEvent } from '../../../core/episode/event.ts';
import { Failure } from '../../../core/failure.ts';
import { areNotesSecret } from '../../../core/secrets/notes.ts';
import { isUnder } from '../../../core/value/glob.ts';
import { shownNote } from '../../kit/read/authors-notes.ts';
import type { History, ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService, Records } from '../../provider.ts';
import { on, tookEffect } from './activations.ts';
import { between, fromState, isUnmanaged, type PartChange } from './changes.ts';
import { AppsecClient } from './client.ts';
import type { Content } from './content.ts';
import { configNumber } from './ids.ts';
import { labelOf } from './kinds.ts';
import { activationFor, type LiveConfig, readLive } from './live.ts';
import type { Activation } from './schemas.ts';

export const HISTORY: History = {
  async records(context, service, since): Promise<Records> {
    const live = await read(context, service);
    const secrets = service.resources.map(({ secretPaths }) => secretPaths);
    const hidesNotes = areNotesSecret(secrets) || secrets.flat().some((path) => isUnder(['note'], path));
    const events = eventsIn(live).map(({ note, ...event }) =>
      note && !hidesNotes ? { ...event, note: shownNote(note, context.mask) } : event,
    );
    const { latestVersion } = live.config;
    return {
      events: events.slice(
        Math.max(
          events.findLastIndex(({ at }) => at < since),
          0,
        ),
      ),
      versions: Array.from({ length: latestVersion }, (_, index) => `v${latestVersion - index}`),
      notes: [],
    };
  },
  versions: {
    async between(context, service, before, after): Promise<ResourceChange[]> {
      const live = await read(context, service);
      const [earlier, later] = await Promise.all([contentOf(before, live), contentOf(after, live)]);
      const changes = between(earlier, later, service.resources, context.mask);
      return [...changes, ...versionChange(service, earlier, later, changes)].map(asResourceChange);
    },
    async against(context, service, version): Promise<ResourceChange[]> {
      const live = await read(context, service);
      const content = await contentOf(version, live);
      const named = live.named === undefined ? content : await live.content(live.named);
      const moved = versionChange(service, named, content, between(named, content, service.resources, context.mask));
      return [...fromState(content, service.resources, context.mask), ...moved].map(asResourceChange);
    },
    authorOf: async (context, service, version) => (await contentOf(version, await read(context, service))).createdBy,
  },
};

async function read(context: ReadContext, service: ManagedService): Promise<LiveConfig> {
  const config = await new AppsecClient(context.http).config(configNumber(service.id));
  if (!config) throw new Failure('Akamai no longer has it, and its versions went with it.');
  return readLive(config, service, context);
}

async function contentOf(label: string, { config, content }: LiveConfig): Promise<Content> {
  const version = Number(/^v([1-9]\d*)$/.exec(label)?.[1]);
  if (version <= config.latestVersion) return content(version);
  throw new Failure(`Akamai has no such version of it. Choose one from v1 to v${config.latestVersion}.`);
}

/** As a scan reports it, so that the difference is put down to the activation that made it. */
function versionChange(
  { resources }: ManagedService,
  earlier: Content,
  later: Content,
  changes: readonly PartChange[],
): PartChange[] {
  const resource = activationFor('PRODUCTION', resources);
  if (!resource || !changes.some(isUnmanaged)) return [];
  const moved = withSides({ path: ['version'], kind: 'changed', severity: 'medium' }, earlier.version, later.version);
  return [{ kind: resource.kind, id: resource.id, resource, differences: [moved] }];
}

function asResourceChange(change: PartChange): ResourceChange {
  const { resource, kind, id, differences } = change;
  return {
    resource: resource?.key ?? `akamai:${kind}:${id}`,
    address: resource?.address ?? labelOf(change),
    differences,
  };
}

function eventsIn({ config, activations }: LiveConfig): ServiceEvent[] {
  const effective = on('PRODUCTION', activations).filter(tookEffect).reverse();
  return effective.flatMap((activation, index): ServiceEvent[] => {
    const { id, at, by, note, version } = activation;
    if (at === undefined) return [];
    const isLastWhileOff = index === effective.length - 1 && !config.productionVersion;
    const what = describe(activation, effective[index - 1], isLastWhileOff);
    return [{ id: `appsec-${id}`, at, by, note, version: `v${version}`, ...what }];
  });
}

/** A record that says `DEACTIVATED` may also be an activation that another has replaced. */
function describe(
  { version, status }: Activation,
  previous: Activation | undefined,
  isLastWhileOff: boolean,
): Pick<ServiceEvent, 'kind' | 'summary'> {
  if (status === 'DEACTIVATED' && (isLastWhileOff || (previous?.version === version && previous.status !== status)))
    return { kind: 'deactivation', summary: `Deactivated v${version}` };
  return previous && version < previous.version
    ? { kind: 'rollback', summary: `Rolled back to v${version}` }
    : { kind: 'activation', summary: `Activated v${version}` };
}
