// What a comparison starts with: the latest change.
import type { ComparisonQuery } from '../../../../api/history.ts';
import type { ServiceView } from '../../../../api/views.ts';
import { isGood } from '../timeline/bands.ts';

export function latestVersions({ history: { versions }, report }: ServiceView): ComparisonQuery | undefined {
  const served = versions.indexOf(report.versions.served ?? '');
  const [after, before] = versions.slice(served >= 0 && served < versions.length - 1 ? served : 0);
  return before && after ? { before, after } : undefined;
}

export function latestMoments({ observations, checkedAt }: ServiceView): ComparisonQuery {
  const good = observations.filter(isGood);
  const [earlier, later] = [good.at(-2) ?? good.at(-1), good.at(-1)];
  return { before: earlier?.from ?? checkedAt, after: later?.to ?? checkedAt };
}
