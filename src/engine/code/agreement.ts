// Whether the code, with the variables that Driftline can see, is what a state was applied from.

import { askedAt, departures } from '../../core/code/asked.ts';
import { once, oncePer } from '../../core/collections.ts';
import type { ResourceReport } from '../../core/diff/report.ts';
import { PathIndex } from '../../core/value/path-index.ts';
import type { Resource } from '../../core/value/resource.ts';
import { type CodeReading, fieldsInCode } from './meaning/code-fields.ts';
import { isOfAnother } from './meaning/other-environment.ts';

export interface Agreement {
  /** The code gives the resource another name, as it does with another environment's variables. */
  isOfAnother: boolean;
  /** The code has all of this field as state does, apart from what has drifted. */
  hasAsInState(field: string): boolean;
}

export function agreementOn(resource: Resource, report: ResourceReport | undefined, reading: CodeReading): Agreement {
  const fields = fieldsInCode(resource, reading);
  if (!fields || !report) return { isOfAnother: false, hasAsInState: () => false };
  const table = reading.provider.tableOf(resource) ?? {};
  const drifted = new PathIndex([...report.differences, ...report.absorbed, ...report.aheadOfState]);
  const departed = once(() => departures(table, resource.fields, fields, reading.mask));
  const hasAsInState = (field: string): boolean =>
    typeof askedAt(table, fields, [field]) !== 'string' &&
    departed()
      .overlapping([field])
      .every(({ path }) => drifted.holding(path));
  return {
    isOfAnother: isOfAnother(reading.code, resource) && !drifted.at(['name']),
    hasAsInState: oncePer((field: string) => field, hasAsInState),
  };
}
