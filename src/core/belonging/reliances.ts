import { groupBy, once } from '../collections.ts';
import type { ServiceReport } from '../diff/report.ts';

/** One resource of `report` relies on the shared resource of its CDN that has this id. */
export interface Reliance {
  report: ServiceReport;
  resource: string;
  id: string;
}

/** Whichever side's state names the other. */
export function reliancesAmong(reports: readonly ServiceReport[]): Reliance[] {
  const inScope = once(() => {
    const entries = reports
      .filter(({ isShared }) => isShared)
      .flatMap((report) =>
        report.resources.flatMap(({ key, kind, id }) =>
          [id, '*'].map((name) => ({ scope: scopeOf(report, kind, name), report, resource: key })),
        ),
      );
    return groupBy(entries, ({ scope }) => scope);
  });
  return reports.flatMap((own) =>
    (own.ties ?? []).flatMap(({ resource, reliesOn = [], appliesTo }) => [
      ...reliesOn.map((id) => ({ report: own, resource, id })),
      ...(appliesTo?.ids ?? [])
        .flatMap((id) => inScope().get(scopeOf(own, appliesTo?.kind, id)) ?? [])
        .map((other) => ({ report: other.report, resource: other.resource, id: own.id })),
    ]),
  );
}

function scopeOf({ provider }: ServiceReport, kind: string | undefined, id: string): string {
  return `${provider} ${kind} ${id}`;
}
