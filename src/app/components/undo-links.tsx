import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { isHalted, type Repair } from '../../core/repair/repair.ts';
import { useRepairLauncher } from '../lib/repair-launcher.ts';
import { useUndoing } from '../lib/use-undoing.ts';

/** For a repair's row in a list. One that stopped part way is rolled back from its dialog, which says how far it got. */
export function UndoLinks({ repair }: { repair: Repair }): ReactNode {
  const launcher = useRepairLauncher();
  const { canUndo, undo } = useUndoing(repair);
  return (
    <>
      {undo && (
        <button
          type="button"
          aria-haspopup="dialog"
          className="link flex items-center gap-1"
          onClick={() => launcher.open(undo.repair.id)}
        >
          <Undo2 className="size-3.5" />
          {undo.label}
        </button>
      )}
      {canUndo && !isHalted(repair) && (
        <button type="button" aria-haspopup="dialog" className="link" onClick={() => launcher.undo(repair.id)}>
          Undo…
        </button>
      )}
    </>
  );
}
