import type { Unsupported } from '../api/views.ts';
import { explain, Failure } from '../core/failure.ts';
import { type Mask, markedPaths, maskPaths } from '../core/mask.ts';
import { normalise } from '../core/normalise.ts';
import type { Instance, Resource } from '../core/resource.ts';
import { group } from '../core/value.ts';
import type { Provider, Recognised } from '../providers/provider.ts';

export interface Adopted {
  resources: Resource[];
  unsupported: Unsupported[];
}

/** Hands each instance to the provider that knows it. Raw attributes, and so secrets, go no further than this. */
export function adopt(
  instances: readonly Instance[],
  stateName: string,
  providers: readonly Provider[],
  mask: Mask,
): Adopted {
  const adopted: Adopted = { resources: [], unsupported: [] };
  for (const instance of instances) {
    const [resource] = providers.flatMap((provider) => {
      const recognised = provider.recognise(instance);
      return recognised ? [toResource(instance, recognised, provider.name, stateName, mask)] : [];
    });
    // The id is left out because other providers' ids can be secrets, as a random string's is.
    if (resource) adopted.resources.push(resource);
    else adopted.unsupported.push({ address: instance.address, type: instance.type, stateName });
  }
  return adopted;
}

function toResource(
  { address, type, marks }: Instance,
  recognised: Recognised,
  provider: string,
  stateName: string,
  mask: Mask,
): Resource {
  const { kind, id, table, attributes } = recognised;
  const identity = {
    key: `${provider}:${kind}:${id || address}`,
    provider,
    kind,
    id,
    address,
    type,
    stateName,
    ignores: [],
    notes: [],
  };
  try {
    if (!id) throw new Failure('The state has no id for it. Refresh it with Terraform, or import it again.');
    const secretPaths = markedPaths(table, attributes, marks);
    return {
      ...identity,
      fields: maskPaths(normalise(table, attributes, { side: 'state', mask }), secretPaths, mask),
      secretPaths,
    };
  } catch (error) {
    return { ...identity, fields: group([]), secretPaths: [], fault: explain(error) };
  }
}
