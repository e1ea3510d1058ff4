// What a comparison starts with: the latest change.
import type { ComparisonQuery } from '../../../../api/history.ts';
import type { ServiceView } from '../../../../api/views.ts';
import { isGood, latestRead, observedIn } from '../timeline/bands.ts';

export function latestVersions({ history: { versions }, report }: ServiceView): ComparisonQuery | undefined {
  const served = versions.indexOf(report.versions.served ?? '');
  const [after, before] = versions.slice(served >= 0 && served < versions.length - 1 ? served : 0);
  return before && after ? { before, after } : undefined;
}

export function latestMoments(view: ServiceView): ComparisonQuery {
  const good = observedIn(view).filter(isGood);
  const after = latestRead(view);
  return { before: (good.at(-2) ?? good.at(-1))?.from ?? after, after };
}
