import { useRouter } from '@tanstack/react-router';
import { useEffect } from 'react';
import { focusContent, focusRow, isModalOpen, ROW } from '../../lib/focus.ts';

/** A new screen is read from its heading. Coming back to a list goes on from the row that was opened. */
export function useFocusAfterNavigation(): void {
  const router = useRouter();
  useEffect(() => {
    let shown = router.state.location.pathname;
    let stopWaiting: (() => void) | undefined;
    return router.subscribe('onRendered', ({ toLocation: { pathname } }) => {
      const left = shown;
      shown = pathname;
      if (pathname === left) return;
      stopWaiting?.();
      if (isModalOpen() || isFocusBesideThePage()) return;
      focusContent();
      if (left.startsWith('/services/') && pathname === '/') stopWaiting = returnToRow(left);
    });
  }, [router]);
}

/** The fleet's rows may come after its heading. Whoever has moved the focus by then keeps it. */
function returnToRow(path: string): () => void {
  const start = document.activeElement;
  const look = (): void => {
    if (!document.querySelector('[data-triage=service]')) return;
    observer.disconnect();
    const row = rowLeadingTo(path);
    if (row && document.activeElement === start) focusRow(row);
  };
  const observer = new MutationObserver(look);
  observer.observe(document.body, { childList: true, subtree: true });
  look();
  return () => observer.disconnect();
}

/** Something that outlasts the screen and is driving it, as a tour does, keeps the focus. */
function isFocusBesideThePage(): boolean {
  const focused = document.activeElement;
  return focused !== document.body && !focused?.closest('main, nav, header, footer');
}

function rowLeadingTo(path: string): HTMLElement | undefined {
  return [...document.querySelectorAll<HTMLElement>(ROW)].find((row) =>
    decodeURI(row.querySelector('a')?.pathname ?? '').endsWith(path),
  );
}
