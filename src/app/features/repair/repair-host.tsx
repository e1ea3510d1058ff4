import { useNavigate, useSearch } from '@tanstack/react-router';
import { type ReactNode, useMemo, useState } from 'react';
import { later } from '../../lib/later.tsx';
import { type RepairLauncher, RepairLauncherContext } from '../../lib/repair-launcher.ts';
import { usePrepare, type Wanted } from './api.ts';
import { ApprovalRequests } from './approval-requests.tsx';
import { OutageBar } from './outage-bar.tsx';

const RepairModal = later(async () => (await import('./repair-modal.tsx')).RepairModal);

/** Shows the repair named in the URL over any page, so that a reload or a pasted link opens the same dialog. */
export function RepairHost({ children }: { children: ReactNode }): ReactNode {
  const repairId = useSearch({ from: '__root__', select: ({ repair }) => repair });
  const navigate = useNavigate();
  const { mutate, reset, variables: request, error } = usePrepare();
  // What was typed in a dialog that has led to this one.
  const [reason, setReason] = useState('');

  const launcher = useMemo((): RepairLauncher & { prepare(wanted: Wanted, reason: string): void; close(): void } => {
    const show = (repair: string | undefined): void =>
      void navigate({ to: '.', search: (search) => ({ ...search, repair }), replace: true, resetScroll: false }).then(
        reset,
      );
    const prepare = (wanted: Wanted, typed = ''): void => {
      setReason(typed);
      mutate(wanted, { onSuccess: ({ id }) => show(id) });
    };
    const open = (repair?: string): void => {
      setReason('');
      show(repair);
    };
    return {
      prepare,
      undo: (undoes, typed) => prepare({ undoes }, typed),
      open,
      close: () => open(),
    };
  }, [navigate, mutate, reset]);

  return (
    <RepairLauncherContext value={launcher}>
      <ApprovalRequests />
      {children}
      <OutageBar />
      {(request || repairId) && (
        <RepairModal
          request={request}
          error={error}
          repairId={repairId}
          reason={reason}
          onRetry={(wanted) => launcher.prepare(wanted, reason)}
          onClose={launcher.close}
        />
      )}
    </RepairLauncherContext>
  );
}
