import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { DemoHost } from '../features/demo/demo-host.tsx';
import { DropHost } from '../features/drop/drop-host.tsx';
import { KeyHints } from '../features/keys/key-hints.tsx';
import { KeysHost } from '../features/keys/keys-host.tsx';
import { PaletteButton } from '../features/palette/palette-button.tsx';
import { PaletteHost } from '../features/palette/palette-host.tsx';
import { RepairHost } from '../features/repair/repair-host.tsx';
import { Shell } from '../features/shell/shell.tsx';
import { useFetchTheRest } from '../lib/later.tsx';

export function RootRoute(): ReactNode {
  useFetchTheRest();
  return (
    <div className="flex min-h-dvh flex-col">
      <DemoHost />
      <Shell search={<PaletteButton />} hints={<KeyHints />}>
        <RepairHost>
          <Outlet />
          <KeysHost />
          <PaletteHost />
        </RepairHost>
      </Shell>
      <DropHost />
    </div>
  );
}
