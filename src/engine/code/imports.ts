// Import blocks and commands for what no state manages.
import type { Import } from '../../api/code.ts';
import { siteOf } from '../../core/codegen/address.ts';
import { quoteHcl } from '../../core/codegen/hcl-strings.ts';
import { Names, quoteShell } from '../../core/codegen/text.ts';
import { groupBy } from '../../core/collections.ts';
import type { Unmanaged } from '../../core/diff/report.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';

export function importsFor(
  unmanaged: readonly Unmanaged[],
  providers: readonly Provider[],
  resources: readonly Resource[],
): Import[] {
  const names = new Names(resources.map((resource) => siteOf(resource).name));
  const byProvider = groupBy(resources, ({ provider }) => provider);
  return providers.flatMap((provider) => {
    const sameCdn = byProvider.get(provider.name) ?? [];
    const services = [...provider.group(sameCdn)];
    return unmanaged
      .filter((object) => object.provider === provider.name && !object.note)
      .flatMap((object): Import[] => {
        // The nearest states say which tool it belongs in: its own service's, its CDN's, or any.
        const neighbours = services.find(([id]) => object.id.startsWith(`${id}/`))?.[1] ?? sameCdn;
        const target = provider.importOf(object, neighbours);
        if (!target) return [];
        const tools = new Set((neighbours.length > 0 ? neighbours : resources).map((one) => siteOf(one).tool));
        const name = names.from([object.name]);
        const block = `import {\n  to = ${target.type}.${name}\n  id = ${quoteHcl(target.id)}\n}`;
        const command = target.token && ['pulumi', 'import', target.token, name, target.id].map(quoteShell).join(' ');
        const terraform = tools.has('terraform') || tools.size === 0 ? block : undefined;
        const pulumi = tools.has('pulumi') ? command : undefined;
        return [{ provider: object.provider, id: object.id, name: object.name, terraform, pulumi }];
      });
  });
}
