import type { ReactNode } from 'react';
import { later } from '../../lib/later.tsx';
import { useNotice, useOverlay } from './stores.ts';
import { useShortcuts } from './use-shortcuts.ts';

const Sheet = later(async () => (await import('./sheet.tsx')).Sheet);

export function KeysHost(): ReactNode {
  useShortcuts();
  const { open } = useOverlay();
  const { text } = useNotice();
  return (
    <>
      {open === 'sheet' && <Sheet />}
      <div aria-live="polite" className="pointer-events-none fixed inset-x-3 bottom-20 z-50 flex justify-center">
        {text && <p className="rounded-lg bg-ink px-3.5 py-2 font-medium text-page shadow-float">{text}</p>}
      </div>
    </>
  );
}
