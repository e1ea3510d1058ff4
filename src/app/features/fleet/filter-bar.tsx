import type { ReactNode } from 'react';
import type { FleetPage } from '../../../api/fleet.ts';
import { chosenIn, type FacetName, toggled } from '../../../api/fleet-filter.ts';
import { unique } from '../../../core/collections.ts';
import { useCdnLabel } from '../../lib/queries.ts';
import { FacetMenu } from './facet-menu.tsx';
import { type Choice, MENUS } from './facets.ts';
import type { FilterProps } from './filter.ts';

export function FilterBar({ counts, filter, onFilter }: FilterProps & Pick<FleetPage, 'counts'>): ReactNode {
  const cdnLabel = useCdnLabel();
  // A link may choose a value that has left the fleet. It is listed, so that it can be let go.
  const choicesInFleet = (name: FacetName): Choice[] =>
    unique([...counts[name].map(({ value }) => value), ...chosenIn(filter, name)])
      .sort()
      .map((value) => ({ value, label: name === 'cdn' ? cdnLabel(value) : value }));
  return (
    <fieldset aria-label="Filters" className="flex min-w-0 flex-wrap gap-1.5 max-sm:w-full">
      {MENUS.map(({ name, title, choices = choicesInFleet(name) }) => {
        if (choices.length === 0) return null;
        return (
          <FacetMenu
            key={name}
            title={title}
            choices={choices}
            counts={new Map(counts[name].map(({ value, count }) => [value, count]))}
            chosen={chosenIn(filter, name)}
            onToggle={(value) => onFilter(toggled(filter, name, value))}
            onClear={() => onFilter({ [name]: undefined })}
          />
        );
      })}
    </fieldset>
  );
}
