import { useRouter } from '@tanstack/react-router';
import { useEffect } from 'react';
import { createKeybindingsHandler, type KeyBindingMap } from 'tinykeys';
import { lastFleetSearch } from '../../lib/fleet-search.ts';
import { isModalOpen, ROW } from '../../lib/focus.ts';
import { type Navigator, SHORTCUTS } from '../../lib/keys/shortcuts.ts';
import { useOverlay, useSingleKeys } from '../../lib/keys/stores.ts';

const TAKES_KEYS = [
  'input:not([type=checkbox], [type=radio])',
  'textarea',
  'select',
  '[contenteditable]',
  '[role=dialog]',
  '[role=menu]',
  '[role=listbox]',
].join();

export function useShortcuts(): void {
  const router = useRouter();
  useEffect(() => {
    const handle = createKeybindingsHandler(
      bindingsFor({
        goTo: (to) => void router.navigate({ to }),
        backToFleet: () => void router.navigate({ to: '/', search: lastFleetSearch() }),
      }),
    );
    const onKeyDown = (event: KeyboardEvent): void => {
      if (isShortcut(event)) handle(event);
    };
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [router]);
}

function isShortcut({ target, key, isComposing }: KeyboardEvent): boolean {
  if (!useSingleKeys.getState().areOn || useOverlay.getState().open || isModalOpen() || isComposing) return false;
  if (!(target instanceof Element) || target.closest(TAKES_KEYS)) return false;
  // On a link or a button, Enter already has a meaning.
  return key !== 'Enter' || (target.matches(ROW) && !target.matches('a, button, summary'));
}

function bindingsFor(navigator: Navigator): KeyBindingMap {
  const bindings = Object.values(SHORTCUTS)
    .flat()
    .flatMap((shortcut) => shortcut.keys.flatMap(onAnyLayout).map((keys) => ({ keys, shortcut })))
    // tinykeys runs every match in order, and the "h" that ends "g h" must not hold as well.
    .toSorted((a, b) => b.keys.split(' ').length - a.keys.split(' ').length);
  return Object.fromEntries(
    bindings.map(({ keys, shortcut }) => [
      keys,
      (event: KeyboardEvent) => {
        if (event.defaultPrevented) return;
        event.preventDefault();
        if (shortcut.repeats || !event.repeat) shortcut.run(navigator);
      },
    ]),
  );
}

/** Whether a punctuation mark needs Shift depends on the keyboard. */
function onAnyLayout(keys: string): string[] {
  return /^\W$/.test(keys) ? [keys, `Shift+${keys}`] : [keys];
}
