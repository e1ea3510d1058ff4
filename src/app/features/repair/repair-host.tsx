import { useNavigate, useSearch } from '@tanstack/react-router';
import { type ReactNode, useMemo } from 'react';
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

  const launcher = useMemo((): RepairLauncher & { prepare(wanted: Wanted): void; close(): void } => {
    const show = (repair: string | undefined): void =>
      void navigate({ to: '.', search: (search) => ({ ...search, repair }), replace: true, resetScroll: false }).then(
        reset,
      );
    const prepare = (wanted: Wanted): void => mutate(wanted, { onSuccess: ({ id }) => show(id) });
    return {
      prepare,
      undo: (undoes) => prepare({ undoes }),
      open: show,
      close: () => show(undefined),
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
          onRetry={launcher.prepare}
          onClose={launcher.close}
        />
      )}
    </RepairLauncherContext>
  );
}
