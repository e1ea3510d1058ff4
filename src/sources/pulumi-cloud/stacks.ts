import { z } from 'zod';
import { SECOND } from '../../core/time/clock.ts';
import { allPages, type Page } from '../../http/paging.ts';
import type { Client } from '../hosted/client.ts';
import type { EarlierState } from '../source.ts';
import type { PulumiCloudSettings } from './settings.ts';

const UPDATES_PER_PAGE = 50;

/** Unix seconds, as epoch milliseconds. */
const Seconds = z
  .uint32()
  .transform((seconds) => seconds * SECOND)
  .optional()
  .catch(undefined);

const Stack = z.object({
  orgName: z.string(),
  projectName: z.string(),
  stackName: z.string(),
  lastUpdate: Seconds,
  resourceCount: z.number().nullish(),
});
export type Stack = z.infer<typeof Stack>;

export const StackStatus = z.object({
  version: z.number(),
  activeUpdate: z.string().nullish(),
  currentOperation: z.object({ kind: z.string(), author: z.string().nullish(), started: Seconds }).nullish(),
});
export type StackStatus = z.infer<typeof StackStatus>;

// Go writes an empty list as null.
const Stacks = z.object({ stacks: z.array(Stack).nullable(), continuationToken: z.string().nullish() });
const Update = z.object({ version: z.number(), kind: z.string(), result: z.string(), endTime: Seconds });
const Updates = z.object({ updates: z.array(Update).nullable() });

export function pathOf({ orgName, projectName, stackName }: Stack): string {
  return `/api/stacks/${[orgName, projectName, stackName].map(encodeURIComponent).join('/')}`;
}

export function listStacks(client: Client, { organization, project }: PulumiCloudSettings): Promise<Stack[]> {
  return allPages({
    label: client.label,
    what: 'list the stacks',
    page: async (continuationToken: string | undefined) => {
      const page = await client.get('/api/user/stacks', Stacks, { organization, project, continuationToken });
      return { items: page.stacks ?? [], next: page.continuationToken };
    },
  });
}

export async function readExport(client: Client, stack: Stack, version?: number): Promise<Uint8Array> {
  const path = `${pathOf(stack)}/export${version === undefined ? '' : `/${version}`}`;
  return (await client.download(client.url(path))).body;
}

export function earlierExports(client: Client, stack: Stack, current: number, limit: number): Promise<EarlierState[]> {
  let oldest = current;
  const pageAt = async (page = 1): Promise<Page<EarlierState, number>> => {
    const { updates } = await client.get(`${pathOf(stack)}/updates`, Updates, { pageSize: UPDATES_PER_PAGE, page });
    const items: EarlierState[] = [];
    for (const { version, kind, result, endTime } of updates ?? []) {
      // A failed update saves what it had done so far.
      if (version >= oldest || kind === 'preview' || !['succeeded', 'failed'].includes(result)) continue;
      oldest = version;
      items.push({ id: String(version), at: endTime, read: () => readExport(client, stack, version) });
    }
    return { items, next: updates?.length === UPDATES_PER_PAGE ? page + 1 : undefined };
  };
  return allPages({ label: client.label, what: "list the stack's updates", page: pageAt }, limit);
}
