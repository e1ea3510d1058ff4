import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { isHalted, type Repair } from '../../../core/repair/repair.ts';
import { Ago } from '../../components/ago.tsx';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { useUndoing } from './use-undoing.ts';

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

/** For a repair's dialog. */
export function UndoNotice({ repair }: { repair: Repair }): ReactNode {
  const launcher = useRepairLauncher();
  const { undo } = useUndoing(repair);
  if (!undo) return null;
  const { id, confirmedAt, preparedAt, confirmedBy, reason } = undo.repair;
  return (
    <Callout
      tone="accent"
      icon={Undo2}
      title={undo.label}
      action={<Button onClick={() => launcher.open(id)}>Open the undo</Button>}
    >
      {confirmedBy} confirmed its undo <Ago at={confirmedAt ?? preparedAt} />
      {reason ? `: “${reason}”` : '.'}
    </Callout>
  );
}
