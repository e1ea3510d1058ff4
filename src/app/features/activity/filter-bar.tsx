import { type ReactNode, useState } from 'react';
import type { AuditLine } from '../../../api/audit.ts';
import { AuditKind } from '../../../core/audit.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { DAY, HOUR } from '../../../core/time/clock.ts';
import { Button } from '../../components/button.tsx';
import { Moment, type Option, Select } from '../../components/filter-fields.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { useServiceNames } from '../../lib/queries.ts';
import { serverNow } from '../../lib/server-clock.ts';
import { ANY_TIME, type FilterProps, hasDates, isNarrowed, NO_FILTER } from './filter.ts';

const KINDS: Record<AuditKind, string> = {
  repair: 'Repairs',
  step: 'Steps',
  refusal: 'Refusals',
  hold: 'Holds and standby',
  acceptance: 'Acceptances',
  access: 'Sign-ins and tokens',
  other: 'Other',
};

const DATES = 'dates';
const TIMES: Option[] = [
  ['1', 'Last hour'],
  ['24', 'Last 24 hours'],
  ['168', 'Last 7 days'],
  ['720', 'Last 30 days'],
  [DATES, 'Between…'],
];

export function FilterBar({ filter, onFilter, entries }: FilterProps & { entries: readonly AuditLine[] }): ReactNode {
  const fleet = useServiceNames();
  const people = usePeople(entries);
  const services = new Map([
    ...entries.map(({ service, serviceName = service }): Option => [service, serviceName]),
    ...fleet.map((row): Option => [serviceKey(row), row.name]),
  ]);
  const chooseTime = (time: string | undefined): void => {
    const length = filter.hours ? filter.hours * HOUR : DAY;
    if (time === DATES) onFilter({ ...ANY_TIME, from: Math.round(serverNow() - length) });
    else onFilter({ ...ANY_TIME, hours: time ? Number(time) : undefined });
  };
  return (
    <search className="flex flex-wrap gap-2">
      <SearchBox
        label="Search activity"
        placeholder="Words in an entry or its reason"
        value={filter.q ?? ''}
        onChange={(q) => onFilter({ q: q || undefined })}
      />
      <Select
        label="Kind"
        all="Every kind"
        value={filter.kind}
        options={Object.entries(KINDS)}
        onChange={(kind) => onFilter({ kind: AuditKind.safeParse(kind).data })}
      />
      <Select
        label="Service"
        all="Every service"
        value={filter.service}
        options={[...services].sort(([, a], [, b]) => a.localeCompare(b))}
        onChange={(service) => onFilter({ service })}
      />
      <Select
        label="Person"
        all="Everyone"
        value={filter.actor}
        options={people.map((name) => [name, name])}
        onChange={(actor) => onFilter({ actor })}
      />
      <Select
        label="Time"
        all="Any time"
        value={hasDates(filter) ? DATES : filter.hours?.toString()}
        options={TIMES}
        onChange={chooseTime}
      />
      {isNarrowed(filter) && entries.length > 0 && <Button onClick={() => onFilter(NO_FILTER)}>Clear filters</Button>}
      {hasDates(filter) && (
        <div className="flex w-full flex-wrap gap-x-4 gap-y-2">
          <Moment label="From" at={filter.from} onChange={(from) => onFilter({ from })} />
          <Moment label="To" at={filter.to} onChange={(to) => onFilter({ to })} />
        </div>
      )}
    </search>
  );
}

/** Everyone seen so far, so that choosing one person does not take the others off the list. */
function usePeople(entries: readonly AuditLine[]): string[] {
  const [known, setKnown] = useState<string[]>([]);
  const people = [...new Set([...known, ...entries.map(({ actor }) => actor)])].sort();
  if (people.length > known.length) setKnown(people);
  return people;
}
