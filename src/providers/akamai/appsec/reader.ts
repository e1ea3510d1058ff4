import { textAt } from '../../../core/value/value.ts';
import type { Listing, ReadContext, ServiceReader } from '../../kit/read/reader.ts';
import type { ManagedService, Provider } from '../../provider.ts';
import { assess } from './assess.ts';
import { AppsecClient } from './client.ts';
import { configNumber, unitId } from './ids.ts';
import { isKind } from './kinds.ts';
import { listConfigs, readLive } from './live.ts';
import type { Config } from './schemas.ts';

/** A quiet scan lists the configurations, and reads nothing else. */
export function reader(context: ReadContext): ServiceReader<Config> {
  const byId = (): Promise<Map<string, Config>> =>
    context.once(
      'configs by id',
      async () => new Map((await listConfigs(context)).map((one) => [unitId(one.id), one])),
    );
  return {
    listed: async ({ id }) => (await byId()).get(id),
    read: ({ id }) => new AppsecClient(context.http).config(configNumber(id)),
    absence: async () => ({ noun: 'security configuration' }),
    compare: async (service, config) => assess(service, await readLive(config, service, context), context),
  };
}

export function describe({ id, resources }: ManagedService, liveName?: string): ReturnType<Provider['describe']> {
  const name = textAt(resources.find(isKind('appsec-configuration'))?.fields, 'name');
  return { name: name || liveName || id, kind: 'Security configuration', hostnames: [] };
}

export async function list(context: ReadContext): Promise<Listing['items']> {
  return (await listConfigs(context)).map(({ id, name }) => ({
    id: unitId(id),
    name: name || unitId(id),
    serving: 'not-applicable',
    kind: 'appsec-configuration',
    fullId: String(id),
  }));
}
