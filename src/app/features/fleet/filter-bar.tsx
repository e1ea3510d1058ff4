import type { ReactNode } from 'react';
import { unique } from '../../../core/collections.ts';
import { useCdnLabel } from '../../lib/queries.ts';
import { FacetMenu } from './facet-menu.tsx';
import { type Choice, FACET_NAMES, FACETS, type FacetName } from './facets.ts';
import { chosenIn, type FilterProps, toggled } from './filter.ts';
import type { Found } from './search.ts';

/** Health is chosen with the counts above the list. */
const MENUS = FACET_NAMES.filter((name) => name !== 'health');

export function FilterBar({ counts, filter, onFilter }: FilterProps & Pick<Found, 'counts'>): ReactNode {
  const cdnLabel = useCdnLabel();
  // A link may choose a value that has left the fleet. It is listed, so that it can be let go.
  const choicesInFleet = (name: FacetName): Choice[] =>
    unique([...counts[name].keys(), ...chosenIn(filter, name)])
      .sort()
      .map((value) => ({ value, label: name === 'cdn' ? cdnLabel(value) : value }));
  return (
    <fieldset aria-label="Filters" className="flex min-w-0 flex-wrap gap-1.5 max-xl:w-full">
      {MENUS.map((name) => {
        const { title, choices = choicesInFleet(name) } = FACETS[name];
        if (choices.length === 0) return null;
        return (
          <FacetMenu
            key={name}
            title={title}
            choices={choices}
            counts={counts[name]}
            chosen={chosenIn(filter, name)}
            onToggle={(value) => onFilter(toggled(filter, name, value))}
            onClear={() => onFilter({ [name]: undefined })}
          />
        );
      })}
    </fieldset>
  );
}
