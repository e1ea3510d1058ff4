import type { PastSearch } from './time-search.ts';

export const SERVICE_VIEWS = ['changes', 'timeline', 'configuration', 'history'] as const;
export type ServiceViewName = (typeof SERVICE_VIEWS)[number];

interface Search extends PastSearch {
  view?: ServiceViewName;
  show?: string;
  find?: string;
  all?: true;
}

/** A link to a moment, a problem or a part of the diagram opens the view that has it. */
export function viewIn({ view, at, before, after, show, find, all }: Search): ServiceViewName {
  if ([at, before, after].some((side) => side !== undefined)) return 'timeline';
  if (view) return view;
  return show === undefined && (find !== undefined || all) ? 'configuration' : 'changes';
}
