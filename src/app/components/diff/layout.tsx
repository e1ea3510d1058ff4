import type { ReactNode } from 'react';
import { usePreferences } from '../../lib/preferences.ts';
import { Segmented } from '../segmented.tsx';

const LAYOUTS = [
  { value: 'split', label: 'Split' },
  { value: 'unified', label: 'Unified' },
] as const;

/** Whether the reader wants the sides next to each other, where there is room. */
export function useIsSplit(): boolean {
  return usePreferences(({ diffLayout }) => diffLayout === 'split');
}

export function LayoutSwitch(): ReactNode {
  const layout = usePreferences(({ diffLayout }) => diffLayout);
  return (
    <div className="max-md:hidden">
      <Segmented
        label="Layout of differences"
        value={layout}
        options={LAYOUTS}
        onChange={(diffLayout) => usePreferences.setState({ diffLayout })}
      />
    </div>
  );
}
