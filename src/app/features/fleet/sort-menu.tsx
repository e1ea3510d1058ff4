import type { ReactNode } from 'react';
import { FleetSort } from '../../../api/fleet-filter.ts';
import type { FilterProps } from './filter.ts';

export function SortMenu({ filter: { sort = 'worst' }, onFilter }: FilterProps): ReactNode {
  return (
    <select
      aria-label="Order"
      className="field-sizing-content h-6 cursor-pointer rounded-md bg-surface text-muted hover:text-ink"
      value={sort}
      onChange={({ target: { value } }) => onFilter({ sort: value === 'worst' ? undefined : FleetSort.parse(value) })}
    >
      <option value="worst">Worst first</option>
      <option value="recent">Newest first</option>
      <option value="name">By name</option>
    </select>
  );
}
