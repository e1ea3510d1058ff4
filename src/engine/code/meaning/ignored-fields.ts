// `ignore_changes` names places in the code. These are the paths that a report has for them.
import type { CodeLocation } from '../../../core/code/code.ts';
import { EVERY_FIELD } from '../../../core/diff/ignores.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { maskGlobs, maskKey } from '../../../core/secrets/masking-rule.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Path } from '../../../core/value/value.ts';
import type { Code } from '../../../hcl/trace/code.ts';
import type { Provider } from '../../../providers/provider.ts';
import { reportedPaths } from './reported-places.ts';

export interface IgnoredField {
  /** Masked. */
  path: Path;
  location: CodeLocation;
}

/** Without a provider, it is of a type that only a plan reports. */
export function ignoredFields(
  code: Code,
  resource: Resource,
  provider: Provider | undefined,
  mask: Mask,
): IgnoredField[] {
  const pathsOf = (place: readonly (string | number)[]): Path[] => {
    if (place.length === 0) return [EVERY_FIELD];
    if (!provider)
      return reportedPaths(code, resource.address, place).map((path) => path.map((key) => maskKey(key, mask)));
    return provider.fieldPaths(resource, place).map((path) => maskGlobs(provider.tableOf(resource) ?? {}, path, mask));
  };
  return code
    .ignoredPaths(resource.address)
    .flatMap(({ path: place, location }) => pathsOf(place).map((path) => ({ path, location })));
}
