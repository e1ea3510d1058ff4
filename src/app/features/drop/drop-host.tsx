import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { StatusTile } from '../../components/status-icon.tsx';
import { hasStatus } from '../../lib/api.ts';
import { useChosenFile } from '../../lib/chosen-file.ts';
import { useFleet } from '../../lib/queries.ts';
import { DropDialog } from './drop-dialog.tsx';
import { useFileDrag } from './use-file-drag.ts';

/** Lets a state be dropped on any screen. */
export function DropHost(): ReactNode {
  const isSignedOut = hasStatus(useFleet().error, 401);
  const isDragging = useFileDrag(!isSignedOut);
  const { choice } = useChosenFile();
  if (choice) return <DropDialog choice={choice} onClose={() => useChosenFile.setState({ choice: undefined })} />;
  if (!isDragging) return null;
  return (
    <div className="pointer-events-none fixed inset-0 z-40 bg-page/85 p-4 backdrop-blur-xs">
      <div className="flex h-full flex-col items-center justify-center rounded-2xl border-2 border-accent border-dashed">
        <StatusTile look={{ tone: 'accent', icon: FileUp }} />
        <p className="mt-4 font-semibold text-lg tracking-tight">Drop to add a state</p>
        <p className="text-muted">Nothing is sent until you confirm.</p>
      </div>
    </div>
  );
}
