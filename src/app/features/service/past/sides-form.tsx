import { ArrowLeftRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ComparisonQuery } from '../../../../api/history.ts';
import type { ServiceView } from '../../../../api/views.ts';
import { unique } from '../../../../core/collections.ts';
import { Button } from '../../../components/button.tsx';
import { Segmented } from '../../../components/segmented.tsx';
import { toDateTimeField } from '../../../lib/format.ts';
import { useTimeZone } from '../../../lib/preferences.ts';
import { useWholeHistory } from '../api.ts';
import { latestMoments, latestVersions } from './defaults.ts';
import { momentTyped } from './typed-time.ts';
import { usePast } from './use-past.ts';

const KINDS = [
  { value: 'string', label: 'Versions' },
  { value: 'number', label: 'Moments' },
];

const ENDS = [
  { end: 'before', label: 'From' },
  { end: 'after', label: 'To' },
] as const;

export function SidesForm({ view, sides }: { view: ServiceView; sides: ComparisonQuery }): ReactNode {
  const { show } = usePast();
  const timeZone = useTimeZone();
  // A time may be copied from a row outside the timeline's range.
  const known = useWholeHistory(view.report).data ?? view;
  // A time is typed digit by digit, so it counts only once it is submitted.
  const [typed, setTyped] = useState<{ over: string; before?: number; after?: number }>();
  const over = `${sides.before} ${sides.after}`;
  const draft = { ...sides, ...(typed?.over === over && typed) };
  const versions = latestVersions(view);
  return (
    <form
      className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2.5"
      onSubmit={(event) => {
        event.preventDefault();
        show({ before: draft.before, after: draft.after });
      }}
    >
      {versions && (
        <Segmented<string>
          label="What to compare"
          value={typeof sides.before}
          options={KINDS}
          onChange={(kind) => show(kind === 'string' ? versions : latestMoments(view))}
        />
      )}
      {ENDS.map(({ end, label }) => {
        const side = sides[end];
        return typeof side === 'string' ? (
          <label key={end} className="flex items-center gap-2 text-muted">
            {label}
            <select
              className="input text-ink"
              value={side}
              onChange={({ target }) => show({ ...sides, [end]: target.value })}
            >
              {unique([...view.history.versions, side]).map((version) => (
                <option key={version} value={version}>
                  {version}
                  {version === view.report.versions.served && ' (served)'}
                  {version === view.report.versions.state && ' (state)'}
                </option>
              ))}
            </select>
          </label>
        ) : (
          <label key={`${end} ${side} ${timeZone}`} className="flex items-center gap-2 whitespace-nowrap text-muted">
            {label}
            {timeZone === 'utc' && ' (UTC)'}
            <input
              type="datetime-local"
              required
              step={1}
              min="1970-01-02T00:00"
              max="9998-12-31T00:00"
              className="input text-ink tabular-nums"
              defaultValue={toDateTimeField(side)}
              onChange={({ target }) =>
                setTyped({ ...(typed?.over === over && typed), over, [end]: momentTyped(target.value, known, side) })
              }
            />
          </label>
        );
      })}
      {typeof sides.before === 'number' && <Button type="submit">Compare</Button>}
      <Button onClick={() => show({ before: sides.after, after: sides.before })}>
        <ArrowLeftRight />
        Swap
      </Button>
    </form>
  );
}
