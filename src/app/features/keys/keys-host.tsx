import type { ReactNode } from 'react';
import { Toast } from '../../components/toast.tsx';
import { useNotice, useOverlay } from '../../lib/keys/stores.ts';
import { later } from '../../lib/later.tsx';
import { useShortcuts } from './use-shortcuts.ts';

const Sheet = later(async () => (await import('./sheet.tsx')).Sheet);

export function KeysHost(): ReactNode {
  useShortcuts();
  const { open } = useOverlay();
  const { text } = useNotice();
  return (
    <>
      {open === 'sheet' && <Sheet />}
      <Toast>{text}</Toast>
    </>
  );
}
