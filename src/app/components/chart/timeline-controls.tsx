// What the fleet's timeline and a service's have in common, above and below the chart.
import { ChartNoAxesGantt, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiUrlWithKey } from '../../lib/page-key.ts';
import { usePreferences } from '../../lib/preferences.ts';
import { queryOf } from '../../lib/query-string.ts';
import type { Span } from '../../lib/spans.ts';
import { RangePicker } from '../range-picker.tsx';
import { Segmented } from '../segmented.tsx';
import { ZoomButtons } from './zoom-buttons.tsx';

const ZONES = [
  { value: 'local', label: 'Local' },
  { value: 'utc', label: 'UTC' },
] as const;

const LAYOUTS = [
  { value: 'chart', label: 'Chart', icon: ChartNoAxesGantt },
  { value: 'table', label: 'Table', icon: Table2 },
] as const;

/** `layout` is the preference that its table button sets. */
export function TimelineControls({
  layout = 'timelineLayout',
}: {
  layout?: 'timelineLayout' | 'serviceTimelineLayout';
}): ReactNode {
  const { timeZone, [layout]: shownAs } = usePreferences();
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
        value={shownAs}
        options={LAYOUTS}
        onChange={(chosen) => usePreferences.setState({ [layout]: chosen })}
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
        <ZoomButtons shown={{ from, to }} />
        <p className="flex items-center gap-2">
          Export
          {['CSV', 'JSON'].map((format) => (
            <a
              key={format}
              download
              aria-label={`Export problems as ${format}`}
              href={apiUrlWithKey(`/episodes?${queryOf({ format: format.toLowerCase(), service, from, to })}`)}
              className="link py-1"
            >
              {format}
            </a>
          ))}
        </p>
      </div>
    </footer>
  );
}
