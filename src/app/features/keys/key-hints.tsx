import type { ReactNode } from 'react';
import { KeyCaps } from '../../components/key-caps.tsx';
import { SHEET, SHORTCUTS } from '../../lib/keys/shortcuts.ts';
import { openOverlay, useSingleKeys } from '../../lib/keys/stores.ts';

const HINTED = Object.values(SHORTCUTS)
  .flat()
  .filter(({ hint }) => hint);

export function KeyHints(): ReactNode {
  const { areOn } = useSingleKeys();
  return (
    <div className="flex flex-1 items-center gap-4">
      {areOn &&
        HINTED.map(({ keys: [keys], hint }) => (
          <span key={keys} className="flex items-center gap-1.5 max-md:hidden">
            <KeyCaps keys={keys} /> {hint}
          </span>
        ))}
      <button
        type="button"
        aria-haspopup="dialog"
        className="flex h-7 items-center gap-1.5 rounded-md hover:text-ink md:ml-auto"
        onClick={() => openOverlay('sheet')}
      >
        Keyboard shortcuts
        {areOn && (
          <span aria-hidden className="flex max-md:hidden">
            <KeyCaps keys={SHEET.keys[0]} />
          </span>
        )}
      </button>
    </div>
  );
}
