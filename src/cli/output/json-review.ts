// Pipelines depend on this shape. Keys may be added, and none may change.
import { type Difference, isSecretDifference } from '../../core/diff/difference.ts';
import { isFullyJudged, type Review } from '../../core/review/review.ts';
import { isUnknown, toPlain } from '../../core/value/value.ts';

export function jsonReview(whole: Review): string {
  const { changes, madeAt, ...review } = whole;
  const report = {
    schema: 1,
    ...review,
    fullyJudged: isFullyJudged(whole),
    madeAt: madeAt === undefined ? undefined : new Date(madeAt).toISOString(),
    changes: changes.map(({ address, type, action, reason, movedFrom, isImport, fault, differences, notCompared }) => ({
      ...{ address, type, action, reason, movedFrom, import: isImport || undefined, fault },
      differences: differences.map(plannedJson),
      notCompared,
    })),
  };
  return JSON.stringify(report, null, 2);
}

function plannedJson(difference: Difference): object {
  const { path, kind, severity, state, live } = difference;
  const unknown = isUnknown(live) || undefined;
  if (isSecretDifference(difference)) return { path, kind, secret: true, unknown, severity };
  return {
    path,
    kind,
    before: state && toPlain(state),
    after: unknown ? undefined : live && toPlain(live),
    unknown,
    severity,
  };
}
