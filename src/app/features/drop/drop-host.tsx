import { useLocation } from '@tanstack/react-router';
import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { StatusTile } from '../../components/status-icon.tsx';
import { hasStatus } from '../../lib/api.ts';
import { useChosenFile } from '../../lib/chosen-file.ts';
import { later } from '../../lib/later.tsx';
import { useFleet } from '../../lib/queries.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';

import { useFileDrag } from './use-file-drag.ts';

const Forbidden = later(async () => (await import('./forbidden-dialog.tsx')).ForbiddenDialog);
const DIALOGS = {
  state: later(async () => (await import('./drop-dialog.tsx')).DropDialog),
  plan: later(async () => (await import('./plan-dialog.tsx')).PlanDialog),
};

/** Lets a file be dropped on any screen: a plan on any, and a state on all but Review. */
export function DropHost(): ReactNode {
  const isSignedOut = hasStatus(useFleet().error, 401);
  const purpose = useLocation({ select: ({ pathname }) => (pathname.startsWith('/review') ? 'plan' : 'state') });
  const isDragging = useFileDrag(!isSignedOut, purpose);
  const { choice } = useChosenFile();
  const close = (): void => useChosenFile.setState({ choice: undefined });
  const forbidden = useWhyForbidden();
  if (choice && forbidden) return <Forbidden reason={forbidden} onClose={close} />;
  if (choice) {
    const Dialog = DIALOGS[choice.purpose];
    return <Dialog choice={choice} onClose={close} />;
  }
  if (!isDragging) return null;
  return (
    <div className="pointer-events-none fixed inset-0 z-40 bg-page/85 p-4 backdrop-blur-xs">
      <div className="flex h-full flex-col items-center justify-center rounded-2xl border-2 border-accent border-dashed">
        <StatusTile look={{ tone: 'accent', icon: FileUp }} />
        <p className="mt-4 font-semibold text-lg tracking-tight">
          Drop to {purpose === 'plan' ? 'review a plan' : 'add a state, or review a plan'}
        </p>
        <p className="text-muted">{forbidden ?? 'Nothing is sent until you confirm.'}</p>
      </div>
    </div>
  );
}
