// Import blocks and commands for what no state manages.
import type { Import } from '../../api/code.ts';
import { siteOf } from '../../core/codegen/address.ts';
import { quoteHcl } from '../../core/codegen/hcl-strings.ts';
import { Names, quoteShell } from '../../core/codegen/text.ts';
import { groupBy, unique } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { Unmanaged } from '../../core/diff/report.ts';
import { SECOND } from '../../core/time/clock.ts';
import { settlesWithin } from '../../core/time/settles-within.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { ImportBlock } from '../../hcl/patch/imports.ts';
import type { Inventory, Provider } from '../../providers/provider.ts';
import type { Connection } from '../scan/connections.ts';
import type { CodeStore } from './code-store.ts';
import { NO_CODE_TO_IMPORT_INTO, whyNoHost } from './requests/draft.ts';

const LONGEST_WAIT_MS = 5 * SECOND;
const STILL_READING: Inventory = { inventory: [], fault: 'It is still being read. Open this again in a minute.' };

/** By service key: what each object holds that has a resource of its own. Reads that take long go on for the next time. */
export async function heldBy(
  unmanaged: readonly Unmanaged[],
  connections: readonly Connection[],
): Promise<Map<string, Inventory>> {
  const wanted = new Set(unmanaged.filter(({ note }) => !note).map(serviceKey));
  const held = new Map<string, Inventory>();
  const reads = connections.flatMap(({ account, scanStatus }) =>
    (scanStatus.last?.inventory ?? []).map(async (object) => {
      const key = serviceKey(object);
      if (!account?.importedWith || !wanted.delete(key)) return;
      held.set(key, STILL_READING);
      held.set(key, await account.importedWith(object));
    }),
  );
  const all = Promise.all(reads);
  if (await settlesWithin(LONGEST_WAIT_MS, all)) await all;
  return held;
}

/** With what a pull request needs: its blocks as data, and the states that are nearest to it. */
export interface PlannedImport extends Import {
  blocks: ImportBlock[];
  stateNames: string[];
}

export function importsFor(
  unmanaged: readonly Unmanaged[],
  providers: readonly Provider[],
  resources: readonly Resource[],
  held: ReadonlyMap<string, Inventory> = new Map(),
): PlannedImport[] {
  const names = new Names(resources.map((resource) => siteOf(resource).name));
  const byProvider = groupBy(resources, ({ provider }) => provider);
  return providers.flatMap((provider) => {
    const sameCdn = byProvider.get(provider.name) ?? [];
    const services = [...provider.group(sameCdn)];
    return unmanaged
      .filter((object) => object.provider === provider.name && !object.note)
      .flatMap((object): PlannedImport[] => {
        // The nearest states say which tool it belongs in: its own service's, its CDN's, or any.
        const neighbours = services.find(([id]) => object.id.startsWith(`${id}/`))?.[1] ?? sameCdn;
        if (!provider.importOf(object, neighbours)) return [];
        const { inventory = [], fault } = held.get(serviceKey(object)) ?? {};
        const targets = [object, ...inventory].flatMap((one) => {
          const target = provider.importOf(one, neighbours);
          return target ? { ...target, name: names.from([one.name]) } : [];
        });
        const nearest = neighbours.length > 0 ? neighbours : resources;
        const tools = new Set(nearest.map((one) => siteOf(one).tool));
        const blocks = targets.map(({ type, name, id }) => ({ to: `${type}.${name}`, id }));
        const written = blocks.map(({ to, id }) => `import {\n  to = ${to}\n  id = ${quoteHcl(id)}\n}`);
        const commands = targets.flatMap(({ token, name, id }) =>
          token ? ['pulumi', 'import', token, name, id].map(quoteShell).join(' ') : [],
        );
        const terraform = tools.has('terraform') || tools.size === 0 ? written.join('\n\n') : undefined;
        const pulumi = (tools.has('pulumi') && commands.join('\n')) || undefined;
        const note = fault && `What it holds is left out. ${fault}`;
        const stateNames = unique(nearest.map(({ stateName }) => stateName));
        const { id, name } = object;
        return [{ provider: object.provider, id, name, terraform, pulumi, note, blocks, stateNames }];
      });
  });
}

export function importView({ blocks: _, stateNames, ...shown }: PlannedImport, codeStore: CodeStore): Import {
  const [first, ...others] = stateNames.flatMap((name) => codeStore.of(name)?.repository ?? []);
  if (!first) return { ...shown, whyNoRequest: NO_CODE_TO_IMPORT_INTO };
  return [first, ...others].some(({ requests }) => requests) ? shown : { ...shown, whyNoRequest: whyNoHost(first) };
}
