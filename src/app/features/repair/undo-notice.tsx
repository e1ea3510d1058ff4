import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Repair } from '../../../core/repair/repair.ts';
import { Ago } from '../../components/ago.tsx';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { Reason } from '../../components/reason.tsx';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { useUndoing } from '../../lib/use-undoing.ts';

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
      {reason ? (
        <>
          : <Reason text={reason} />
        </>
      ) : (
        '.'
      )}
    </Callout>
  );
}
