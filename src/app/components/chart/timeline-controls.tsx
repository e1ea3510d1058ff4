// What the fleet's timeline and a service's have in common, above and below the chart.
import { ChartNoAxesGantt, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiUrlWithKey } from '../../lib/page-key.ts';
import { usePreferences } from '../../lib/preferences.ts';
import { queryOf } from '../../lib/query-string.ts';
import type { Span } from '../../lib/spans.ts';
import { RangePicker } from '../range-picker.tsx';
import { Segmented } from '../segmented.tsx';

const ZONES = [
  { value: 'local', label: 'Local' },
  { value: 'utc', label: 'UTC' },
] as const;

const LAYOUTS = [
  { value: 'chart', label: 'Chart', icon: ChartNoAxesGantt },
  { value: 'table', label: 'Table', icon: Table2 },
] as const;

export function TimelineControls(): ReactNode {
  const { timeZone, timelineLayout } = usePreferences();
  return (
    <div className="flex flex-wrap items-center gap-2">
      <RangePicker />
      <Segmented
        label="Time zone"
        value={timeZone}
        options={ZONES}
        onChange={(timeZone) => usePreferences.setState({ timeZone })}
      />
      <Segmented
        label="Show as"
        value={timelineLayout}
        options={LAYOUTS}
        onChange={(timelineLayout) => usePreferences.setState({ timelineLayout })}
      />
    </div>
  );
}

interface FooterProps {
  range: Span;
  /** The key of the service to export, or none for the fleet. */
  service?: string;
  legend: ReactNode;
  children?: ReactNode;
}

export function TimelineFooter({ range: { from, to }, service, legend, children }: FooterProps): ReactNode {
  return (
    <footer className="flex flex-wrap items-center gap-x-6 gap-y-1.5 border-t px-4 py-2 text-muted text-xs">
      {legend}
      <div className="flex flex-auto flex-wrap items-center gap-x-4 gap-y-1.5 md:justify-end">
        {children}
        <p className="flex gap-2">
          Export
          {['CSV', 'JSON'].map((format) => (
            <a
              key={format}
              download
              aria-label={`Export episodes as ${format}`}
              href={apiUrlWithKey(`/episodes?${queryOf({ format: format.toLowerCase(), service, from, to })}`)}
              className="link"
            >
              {format}
            </a>
          ))}
        </p>
      </div>
    </footer>
  );
}
