// Adds to a CDN's own repairs those that the kit can do for it: the restore and the undo of what has no version.

import type { CodeChanges } from '../codegen/code-changes.ts';
import type { Kinds } from '../kinds.ts';
import { aheadOfState } from '../repair/ahead.ts';
import type { Repairable, RepairDriver, Restorable, Restoring, Reversal } from '../repair/driver.ts';
import { sentWrites } from './journal.ts';
import { combined } from './undo.ts';
import { versionlessItems, whyNotRecreated, withItems } from './versionless/restore.ts';
import type { Targets } from './versionless/target.ts';
import { reverseEdits, sentEdits, type UndoReading } from './versionless/undo.ts';

/** An assessment's `live`. */
export interface ServiceRead extends UndoReading {
  /** What the CDN's own driver works from. There may be none where only plain resources were read. */
  own?: unknown;
}

export function withVersionless(
  driver: RepairDriver<unknown> | undefined,
  { targets, kinds, codeChanges }: { targets: Targets; kinds: Kinds; codeChanges: CodeChanges },
): RepairDriver<ServiceRead> {
  return {
    list({ own, service }, settled): Repairable {
      const { restores = [], whyNoItem, actions } = own === undefined ? {} : (driver?.list(own, settled) ?? {});
      const repairable: Repairable = {
        actions,
        restores,
        whyNoItem(report, path): string | undefined {
          const { whyNoRepair, whenMissing = whyNotRecreated(targets) } = kinds.of(report)?.plain ?? {};
          return whyNoItem?.(report, path) ?? (path.length === 0 ? whenMissing : whyNoRepair);
        },
      };
      const items = versionlessItems(targets, kinds, service, settled);
      if (items.length === 0) return repairable;
      // They share the button called Restore, where there is one.
      const host = restores.find(({ id, buttons }) => !id && !buttons);
      const ahead = (some: readonly Restorable[]): Restoring['aheadOfState'] =>
        aheadOfState(some, service.resources, settled.resources, codeChanges);
      const joined = withItems(host, items, targets, ahead);
      if (host) return { ...repairable, restores: restores.map((one) => (one === host ? joined : one)) };
      return {
        ...repairable,
        restores: [...restores, { ...joined, id: restores.length > 0 ? 'restore-values' : undefined }],
      };
    },
    async reverse(read, settled, repair): Promise<Reversal | undefined> {
      const [own, versionless] = await Promise.all([
        read.own === undefined ? undefined : driver?.reverse(read.own, settled, repair),
        reverseEdits(targets, sentEdits(repair, targets), read),
      ]);
      const needsOwn = sentWrites(repair).some(({ intent }) => intent.op !== 'write-versionless');
      return own || !needsOwn ? combined(own ?? {}, versionless) : undefined;
    },
  };
}
