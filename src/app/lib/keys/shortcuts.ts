// Every single key. The bindings, the sheet and the hints all come from here. None of them writes to a CDN.
import { PAGES } from '../pages.ts';
import { refresh } from './refresh.ts';
import { notify, openOverlay } from './stores.ts';
import { type Control, focusSearch, moveFocus, openRow, press, tickRow } from './triage.ts';

export interface Navigator {
  goTo(page: (typeof PAGES)[number]['to']): void;
  backToFleet(): void;
}

export interface Shortcut {
  /** As tinykeys writes them: a space means "then". The first is the one that hints show. */
  keys: readonly [string, ...string[]];
  does: string;
  /** One word, for those that the footer lists. */
  hint?: string;
  /** It goes on while its key is held. */
  repeats?: boolean;
  run(navigator: Navigator): void;
}

function pressing(control: Control, otherwise: string): Shortcut['run'] {
  return () => press(control) || notify(otherwise);
}

const NO_TIMELINE = 'There is no timeline here.';

export const REFRESH: Shortcut = { keys: ['Shift+R'], does: 'Refresh', run: refresh };
export const SHEET: Shortcut = { keys: ['?'], does: 'Show this sheet', run: () => openOverlay('sheet') };

export function pageKeys(letter: string): string {
  return `g ${letter}`;
}

export const SHORTCUTS: Record<string, Shortcut[]> = {
  Move: [
    { keys: ['j'], does: 'Next row', hint: 'next', repeats: true, run: () => moveFocus(1) },
    { keys: ['k'], does: 'Previous row', hint: 'previous', repeats: true, run: () => moveFocus(-1) },
    { keys: ['o', 'Enter'], does: 'Open the row', hint: 'open', run: openRow },
    { keys: ['x'], does: 'Tick the row', run: tickRow },
    { keys: ['u'], does: 'Back to the fleet, with its filters', run: ({ backToFleet }) => backToFleet() },
    { keys: ['/'], does: 'Search', run: () => focusSearch() || openOverlay('palette') },
  ],
  Act: [
    { keys: ['r'], does: 'Review the repair', hint: 'repair', run: pressing('repair', 'No repair is offered here.') },
    { keys: ['h'], does: 'Hold…', run: pressing('hold', 'Open a service and move to a problem to hold it.') },
    { keys: ['c'], does: 'Copy the link', run: pressing('copy-link', 'Open a service to copy its link.') },
    { keys: ['m'], does: 'Copy the summary as Markdown', run: pressing('copy-summary', 'There is no summary here.') },
    { keys: ['v'], does: 'Open the vendor’s console', run: pressing('console', 'There is no console link here.') },
    REFRESH,
    SHEET,
  ],
  Timeline: [
    { keys: ['+', '='], does: 'Zoom in', run: pressing('zoom-in', NO_TIMELINE) },
    { keys: ['-'], does: 'Zoom out', run: pressing('zoom-out', NO_TIMELINE) },
    { keys: ['['], does: 'Earlier', run: pressing('earlier', NO_TIMELINE) },
    { keys: [']'], does: 'Later', run: pressing('later', NO_TIMELINE) },
  ],
  'Go to': PAGES.map(({ to, label, letter }) => ({
    keys: [pageKeys(letter)],
    does: label,
    run: ({ goTo }) => goTo(to),
  })),
};

/** Not a single key, so it works while typing and cannot be turned off. */
export const PALETTE_KEYS = '$mod+K';
