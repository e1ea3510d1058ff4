// Both tools' findings in one form: "address attribute", or "address deleted".
import { isDeepStrictEqual } from 'node:util';
import { withoutEmpty } from '../../mocks/azure/testing/empty.ts';
import type { Check } from './driftline.ts';
import type { Drift } from './terraform.ts';

/** The service changes these by itself. */
const COMPUTED = ['validation_token', 'expiration_date'];

export function realChanges(drift: readonly Drift[]): string[] {
  return drift
    .flatMap(({ address, change: { before, after } }) => {
      if (!after) return [`${address} deleted`];
      return Object.keys(before)
        .filter(
          (name) =>
            !COMPUTED.includes(name) && !isDeepStrictEqual(withoutEmpty(before[name]), withoutEmpty(after[name])),
        )
        .map((name) => `${address} ${name}`);
    })
    .sort();
}

export function reportedChanges({ resources }: Check): string[] {
  const changes = resources.flatMap(({ address, status, differences }) =>
    status === 'missing' ? [`${address} deleted`] : differences.map(({ path }) => `${address} ${path[0]}`),
  );
  return [...new Set(changes)].sort();
}
