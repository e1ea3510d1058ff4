// The Next-Gen WAF's API: what may be asked of it, and how its lists are read.

import { z } from 'zod';
import type { AllowedCall, Segments } from '../../../http/allow-list.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import { answersBy } from '../../../http/error-rules.ts';
import { allPages, type PageReader } from '../../../http/paging.ts';
import { Absent } from '../../../http/refusal.ts';
import type { Family } from '../../kit/family.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { ERROR_RULES } from '../api/errors.ts';

const OF_THE_ACCOUNT = ['rules', 'lists', 'signals'] as const;
const OF_A_WORKSPACE = [...OF_THE_ACCOUNT, 'thresholds', 'redactions', 'virtual-patches', 'alerts'] as const;

export type CollectionName = 'workspaces' | (typeof OF_A_WORKSPACE)[number];

/** The objects of one kind in a workspace, or without one in the account. */
export interface Collection {
  name: CollectionName;
  workspace?: string;
}

const PATHS = ['workspaces', ...OF_THE_ACCOUNT, ...OF_A_WORKSPACE.map((name) => `workspaces/*/${name}`)];

export const ENDPOINT: Family['endpoint'] = {
  // No call here creates or deletes anything.
  allowList: [
    ...PATHS.flatMap((path): AllowedCall[] => [
      `GET /ngwaf/v1/${path}`,
      `GET /ngwaf/v1/${path}/*`,
      `PATCH /ngwaf/v1/${path}/*`,
    ]),
    'GET /enabled-products/v1/ngwaf/services/*',
    'GET /enabled-products/v1/ngwaf/services/*/configuration',
    'GET /events',
    'GET /user/*',
  ],
  rates: { read: { perMinute: 300, burst: 100 }, write: { perMinute: 1, burst: 20 } },
};

export const ANSWERS = answersBy({
  ...ERROR_RULES,
  forbidden: {
    who: 'The API token',
    advice:
      'Its user needs access to the Next-Gen WAF and to this workspace, and the token the scope global:read (global to repair).',
  },
  advice: "Try again, or look at the Next-Gen WAF in Fastly's console.",
});

export function pathOf({ name, workspace }: Collection): Segments {
  return ['ngwaf', 'v1', ...(workspace === undefined ? [] : ['workspaces', workspace]), name];
}

const PAGE_SIZE = 100;
/** The others take no page number, so what their one page leaves out is read by its id. */
const PAGED: readonly CollectionName[] = ['workspaces', 'rules'];
/** Fastly's own client gives these no limit. */
const WITHOUT_LIMIT: readonly CollectionName[] = ['lists', 'alerts'];

const Item = z.looseObject({ id: z.string() });
export type Item = z.infer<typeof Item>;
const Page = z.object({
  data: z.array(Item),
  meta: z.object({ limit: z.number().optional(), total: z.number().optional() }).nullish(),
});

/** By id, read once in a pass. Undefined when Fastly says that there is no such list. */
export function listed(
  collection: Collection,
  { once, http }: ReadContext,
): Promise<ReadonlyMap<string, Item> | undefined> {
  const { name } = collection;
  const path = pathOf(collection);
  return once(path.join('/'), async () => {
    const [api, byId] = [new ApiReader(http, ANSWERS), new Map<string, Item>()];
    // Whether pages count from 0 or from 1 is not recorded. Going on with page 1 skips nothing either way.
    const page: PageReader<Item, number> = async (number, what) => {
      const query = { ...(!WITHOUT_LIMIT.includes(name) && { limit: PAGE_SIZE }), ...(number && { page: number }) };
      const { data, meta } = await api.read(what, Page, path, query);
      const known = byId.size;
      for (const item of data) byId.set(item.id, item);
      const mayHaveMore =
        meta?.total === undefined ? data.length >= (meta?.limit ?? PAGE_SIZE) : byId.size < meta.total;
      const goesOn = mayHaveMore && PAGED.includes(name) && (byId.size > known || number === 1);
      return { items: [], next: goesOn ? (number ?? 0) + 1 : undefined };
    };
    try {
      await allPages({ label: ANSWERS.label, what: `list the WAF's ${name.replace('-', ' ')}`, page });
      return byId;
    } catch (error) {
      if (error instanceof Absent) return undefined;
      throw error;
    }
  });
}

/** An object in a workspace has the id `workspace/object`, as it has for an import. Its own need not be unique. */
export function splitId(id: string): { workspace?: string; object: string } {
  const at = id.indexOf('/');
  return at < 0 ? { object: id } : { workspace: id.slice(0, at), object: id.slice(at + 1) };
}

export const Workspace = z.looseObject({ id: z.string(), name: z.string(), mode: z.string() });
export type Workspace = z.infer<typeof Workspace>;

/** One that the list lacks is asked for by its id. */
export function findWorkspace(id: string, context: ReadContext): Promise<Workspace | undefined> {
  return context.once(`workspace ${id}`, async () => {
    const inList = Workspace.safeParse((await listed({ name: 'workspaces' }, context))?.get(id)).data;
    const path = [...pathOf({ name: 'workspaces' }), id];
    return inList ?? new ApiReader(context.http, ANSWERS).find('read the WAF workspace', Workspace, path);
  });
}
