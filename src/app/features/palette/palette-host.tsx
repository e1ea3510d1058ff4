import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { tinykeys } from 'tinykeys';
import { isModalOpen } from '../../lib/focus.ts';
import { PALETTE_KEYS } from '../keys/shortcuts.ts';
import { closeOverlay, notify, openOverlay, useOverlay } from '../keys/stores.ts';

export function PaletteHost(): ReactNode {
  const isOpen = useOverlay(({ open }) => open === 'palette');
  const [loaded, setLoaded] = useState<{ Palette: ComponentType }>();
  useEffect(() => tinykeys(window, { [PALETTE_KEYS]: toggle }), []);

  // It is fetched after the first paint and not on first use, which would lose the letters typed meanwhile.
  useEffect(() => {
    import('./palette.tsx').then(setLoaded, () => {
      if (!isOpen) return;
      closeOverlay();
      notify('The palette could not be loaded. Reload the page.');
    });
  }, [isOpen]);

  return isOpen && loaded && <loaded.Palette />;
}

function toggle(event: KeyboardEvent): void {
  event.preventDefault();
  if (event.repeat) return;
  if (useOverlay.getState().open === 'palette') closeOverlay();
  else if (!isModalOpen()) openOverlay('palette');
}
