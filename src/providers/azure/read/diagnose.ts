import type { Check } from '../../../core/check.ts';
import { unique } from '../../../core/collections.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { count } from '../../../core/text/words.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { ArmClient } from '../api/client.ts';
import { titleOf } from '../ids.ts';
import { rootIn } from '../kinds/declared.ts';

export async function diagnose({ http, origin, services }: ReadContext): Promise<Check[]> {
  const client = new ArmClient(http, origin);
  const roots = services().flatMap((service) => rootIn(service) ?? []);
  if (roots.length === 0)
    return [{ status: 'ok', message: 'No state uses Front Door, so the credentials were not tried.' }];
  const outcomes = await Promise.all(
    roots.map((root) => client.get(root).then((found) => (found ? [] : `Azure has no ${titleOf(root)}.`), explain)),
  );
  const problems = outcomes.flat();
  if (problems.length === roots.length) throw new Failure(problems[0]);
  return [
    { status: 'ok', message: `The credentials work, and reach ${count(roots.length - problems.length, 'service')}.` },
    ...unique(problems).map((message): Check => ({ status: 'failed', message })),
  ];
}
