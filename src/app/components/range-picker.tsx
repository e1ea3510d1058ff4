import { ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { PRESET_HOURS, useRange } from '../lib/use-range.ts';
import { Segmented } from './segmented.tsx';

const PRESETS = PRESET_HOURS.map((hours) => ({ value: hours, label: hours > 24 ? `${hours / 24} d` : `${hours} h` }));

export function RangePicker(): ReactNode {
  const [{ hours, from }, { choose, resetZoom }] = useRange();
  const isZoomed = from !== undefined;
  return (
    <>
      {isZoomed && (
        <button
          type="button"
          onClick={resetZoom}
          className="flex h-7 items-center gap-1.5 rounded-lg bg-accent/12 px-2.5 font-medium text-accent text-xs hover:bg-accent/20"
        >
          <ZoomOut className="size-3.5" />
          Reset zoom
        </button>
      )}
      <Segmented label="Time range" value={isZoomed ? 0 : hours} options={PRESETS} onChange={choose} />
    </>
  );
}
