import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { KeyCaps } from '../../components/key-caps.tsx';
import { PALETTE_KEYS } from '../../lib/keys/shortcuts.ts';
import { openOverlay } from '../../lib/keys/stores.ts';

export function PaletteButton(): ReactNode {
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      aria-keyshortcuts="Control+K Meta+K"
      className="flex h-8 min-w-8 shrink-0 items-center justify-center gap-2 rounded-lg border bg-sunken text-muted hover:border-line-strong hover:text-ink lg:w-56 lg:pr-1.5 lg:pl-2.5"
      onClick={() => openOverlay('palette')}
    >
      <Search className="size-3.5" />
      <span className="flex-1 text-left max-lg:sr-only">Jump to…</span>
      <span aria-hidden className="flex max-lg:hidden">
        <KeyCaps keys={PALETTE_KEYS} />
      </span>
    </button>
  );
}
