import { type ReactNode, useRef } from 'react';
import { ActKind } from '../../../core/episode/event.ts';
import { HOUR, MINUTE } from '../../../core/time/clock.ts';
import { Button } from '../../components/button.tsx';
import { Moment, type Option, Select } from '../../components/filter-fields.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { useTimeZone } from '../../lib/preferences.ts';
import { useSession } from '../../lib/queries.ts';
import { serverNow } from '../../lib/server-clock.ts';
import { DEFAULT_HOURS, PRESET_HOURS } from '../../lib/use-range.ts';
import type { Search } from './api.ts';
import { KINDS } from './words.ts';

const TYPED = 'typed';
const NO_FILTER: Search = { author: undefined, cdn: undefined, label: undefined, kind: undefined };

export function isNarrowed({ author, cdn, label, kind }: Search): boolean {
  return Boolean(author || cdn || label || kind);
}

function periodOf(hours: number): Option {
  const length = hours === 1 ? 'hour' : hours > 24 && hours % 24 === 0 ? `${hours / 24} days` : `${hours} hours`;
  return [String(hours), `Last ${length}`];
}

interface Props {
  search: Search;
  /** Changes only the parts that are given. */
  onChange(part: Search): void;
  labels: readonly string[];
}

export function FilterBar({ search, onChange, labels }: Props): ReactNode {
  const isUtc = useTimeZone() === 'utc';
  const { hours = DEFAULT_HOURS, from, to } = search;
  const bar = useRef<HTMLElement>(null);
  const cdns = new Map(useSession().data?.connections.map(({ provider, label }) => [provider, label]));
  const isTyped = from !== undefined || to !== undefined;
  const choosePeriod = (chosen = ''): void => {
    const start = Math.floor((serverNow() - hours * HOUR) / MINUTE) * MINUTE;
    onChange({ hours: Number(chosen) || undefined, from: chosen === TYPED ? start : undefined, to: undefined });
  };
  const clear = (): void => {
    onChange(NO_FILTER);
    bar.current?.querySelector('select')?.focus();
  };
  return (
    <search ref={bar} className="flex flex-wrap gap-2">
      <Select
        label="Period"
        value={isTyped ? TYPED : String(hours)}
        options={[...[...new Set([...PRESET_HOURS, hours])].map(periodOf), [TYPED, 'Between…']]}
        onChange={choosePeriod}
      />
      <Select
        label="Kind"
        all="Every kind"
        value={search.kind}
        options={Object.entries(KINDS).map(([kind, { label }]) => [kind, label])}
        onChange={(kind) => onChange({ kind: ActKind.safeParse(kind).data })}
      />
      <Select
        label="CDN"
        all="Every CDN"
        value={search.cdn}
        options={[...cdns]}
        onChange={(cdn) => onChange({ cdn })}
      />
      {(labels.length > 0 || search.label) && (
        <Select
          label="Label"
          all="Every label"
          value={search.label}
          options={labels.map((label) => [label, label])}
          onChange={(label) => onChange({ label })}
        />
      )}
      <SearchBox
        label="Author"
        placeholder="Author"
        value={search.author ?? ''}
        onChange={(author) => onChange({ author: author || undefined })}
      />
      {isNarrowed(search) && <Button onClick={clear}>Clear filters</Button>}
      {isTyped && (
        <div className="flex w-full flex-wrap items-center gap-x-4 gap-y-2">
          <Moment label="From" at={from} onChange={(from) => onChange({ from })} />
          <Moment label="To" at={to} onChange={(to) => onChange({ to })} />
          <span className="text-muted text-xs">
            In {isUtc ? 'UTC' : 'your local time'}.{to === undefined && ' With no end, it runs to now.'}
          </span>
        </div>
      )}
    </search>
  );
}
