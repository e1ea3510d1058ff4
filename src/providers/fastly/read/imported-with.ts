// A service's dictionaries, ACLs and dynamic snippets are imported empty. What they hold has resources of its own.

import { z } from 'zod';
import type { Unmanaged } from '../../../core/diff/report.ts';
import { Failure } from '../../../core/failure.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { FastlyClient } from '../api/client.ts';
import { VERSION_TABLES } from '../fields/service.ts';
import { CONTAINERS } from '../kinds/contents.ts';
import { readCore } from './raw-version.ts';
import { activeVersion } from './versions.ts';

const Declared = z.array(z.object({ id: z.string(), name: z.string(), write_only: z.unknown().optional() }));

export async function importedWith(service: Unmanaged, { http }: ReadContext): Promise<Unmanaged[]> {
  const client = new FastlyClient(http);
  const live = await client.service(service.id);
  if (!live) return [];
  // The provider imports the latest version of a service that is off.
  const version = activeVersion(live) ?? Math.max(...live.versions.map(({ number }) => number));
  const platform = live.type === 'wasm' ? 'compute' : 'vcl';
  const { raw } = await readCore(client, { service: service.id, version }, platform);
  return CONTAINERS.flatMap(({ block, filledBy }) => {
    const field = VERSION_TABLES[platform][block];
    if (field?.type !== 'collection') return [];
    const declared = Declared.safeParse(raw[field.api ?? block] ?? []).data;
    if (!declared)
      throw new Failure(`Fastly lists the ${block} blocks of v${version} in a form that is not understood.`);
    return declared
      .filter(({ name, write_only }) => write_only !== true && !field.ownedElsewhere?.(name))
      .map(({ id, name }) => ({
        ...service,
        kind: filledBy,
        id: `${service.id}/${id}`,
        name: `${service.name} ${name}`,
      }));
  });
}
