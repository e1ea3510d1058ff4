import type { CodeBasis } from '../../api/working-copy.ts';
import { siteOf } from '../../core/codegen/address.ts';
import { group } from '../../core/value/value.ts';
import type { State } from '../states/state-set.ts';
import type { ServiceCode } from './chosen.ts';
import type { Codes } from './state-patch.ts';

/** Of other services it tells only what a snippet's warnings do: that they share the code, and their states' names. */
export function codeBasisOf({ report, resources }: ServiceCode, states: readonly State[], codes: Codes): CodeBasis {
  const keys = new Set(report.resources.map(({ key }) => key));
  const own = resources.filter(({ key }) => keys.has(key));
  const declarations = new Set(own.map((one) => siteOf(one).declaration));
  const twins = resources
    .filter((one) => !keys.has(one.key) && declarations.has(siteOf(one).declaration))
    .map(({ provider, kind, address, type, stateName }, index) => ({
      ...{ key: `twin ${index}`, id: '', provider, kind, address, type, stateName },
      ...{ fields: group([]), secretPaths: [], ignores: [], notes: [] },
    }));
  const ownStates = new Set(own.map(({ stateName }) => stateName));
  const names = new Set([
    ...[...ownStates].flatMap((name) => [name, ...codes.besides(name).keys()]),
    ...twins.map(({ stateName }) => stateName),
  ]);
  return {
    report,
    resources: [...own, ...twins],
    states: states
      .filter(({ name }) => names.has(name))
      .map(({ name, source }) => ({ name, source, root: codes.of(name)?.root })),
  };
}
