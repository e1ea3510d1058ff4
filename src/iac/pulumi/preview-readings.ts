// A preview as what it saw. A refresh step has only what was stored: what it found is where the next step starts.

import type { PlanReading, Readings } from '../document.ts';
import { caveatsOf, changeOf } from './preview-changes.ts';
import { hasFailed, isOnOldCopy, type Preview, stepsByResource } from './preview-shape.ts';

export function previewReadings(preview: Preview): Readings {
  const showsRefresh = preview.steps.some(({ op }) => op === 'refresh');
  const isFailed = hasFailed(preview);
  const readings = stepsByResource(preview).flatMap((all) => {
    const steps = all.filter((step) => !isOnOldCopy(step));
    const goesOn = steps.some(({ op }) => op !== 'refresh');
    return changeOf(steps).map(({ address, type, action, stored, before, after }): PlanReading => {
      const { inputs = {}, ignoreChanges = [] } = after?.pulumi ?? {};
      return {
        ...{ address, type, stored: goesOn ? stored : undefined, live: before, planned: after },
        // A targeted preview lists the other resources as unchanged, and does not refresh them.
        isReached: goesOn && (stored !== undefined || (!isFailed && (!showsRefresh || !before))),
        action: goesOn && !isFailed ? action : undefined,
        configured: Object.keys(inputs).filter((name) => !ignoreChanges.includes(name)),
      };
    });
  });
  const isWhole = caveatsOf(preview).length === 0;
  return { showsRefresh, listsState: isWhole, isWhole, readings };
}
