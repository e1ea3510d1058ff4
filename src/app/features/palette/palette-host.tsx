import { type ReactNode, useEffect } from 'react';
import { tinykeys } from 'tinykeys';
import { isModalOpen } from '../../lib/focus.ts';
import { PALETTE_KEYS } from '../../lib/keys/shortcuts.ts';
import { closeOverlay, openOverlay, useOverlay } from '../../lib/keys/stores.ts';
import { later } from '../../lib/later.tsx';

const Palette = later(async () => (await import('./palette.tsx')).Palette);

export function PaletteHost(): ReactNode {
  const isOpen = useOverlay(({ open }) => open === 'palette');

  useEffect(() => tinykeys(window, { [PALETTE_KEYS]: toggle }), []);

  return isOpen && <Palette />;
}

function toggle(event: KeyboardEvent): void {
  event.preventDefault();
  if (event.repeat) return;
  if (useOverlay.getState().open === 'palette') closeOverlay();
  else if (!isModalOpen()) openOverlay('palette');
}
