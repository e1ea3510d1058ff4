import { explain } from '../../core/failure.ts';
import type { Repair } from '../../core/repair/repair.ts';
import { StepRefused } from '../../core/repair/step.ts';
import { digestsIn, type Unmask, withSecrets } from '../../core/secrets/secrets.ts';
import type { StateReader } from '../states/state-reader.ts';

export type SecretSource = Pick<StateReader, 'reveal'>;

const NOT_TO_BE_HAD =
  'It needs a secret that no state source holds any more, and Driftline keeps none. A pushed state has only digests. Leave that value out, or restore it with an apply.';

/** Reads the repair's states again whenever a secret is asked for, so that none is kept. */
export function unmaskerFor({ stateNames = [] }: Pick<Repair, 'stateNames'>, stateReader: SecretSource): Unmask {
  return async (value) => {
    const digests = digestsIn(value);
    if (digests.length === 0) return value;
    const found = await stateReader.reveal(stateNames, digests);
    return withSecrets(value, (digest) => {
      const plain = found.get(digest);
      if (plain === undefined) throw new StepRefused(NOT_TO_BE_HAD);
      return plain;
    });
  };
}

/** Why a plan's secrets cannot be read, so that the dialog says it before anything is written. */
export async function secretsBlocker(
  { plan, stateNames = [] }: Pick<Repair, 'plan' | 'stateNames'>,
  stateReader: SecretSource,
): Promise<string | undefined> {
  const digests = plan.secretsFromState ?? [];
  if (digests.length === 0) return undefined;
  return stateReader
    .reveal(stateNames, digests)
    .then((found) => (digests.every((digest) => found.has(digest)) ? undefined : NOT_TO_BE_HAD), explain);
}
