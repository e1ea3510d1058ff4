import { useRouter } from '@tanstack/react-router';
import { useEffect } from 'react';
import { focusContent, focusRow, isModalOpen, ROW } from '../../lib/focus.ts';

/** A new screen is read from its heading. Coming back to a list goes on from the row that was opened. */
export function useFocusAfterNavigation(): void {
  const router = useRouter();
  useEffect(() => {
    let shown = router.state.location.pathname;
    return router.subscribe('onRendered', ({ toLocation: { pathname } }) => {
      const left = shown;
      shown = pathname;
      if (pathname === left || isModalOpen() || isFocusBesideThePage()) return;
      const row = left.startsWith('/services/') && pathname === '/' ? rowLeadingTo(left) : undefined;
      if (row) focusRow(row);
      else focusContent();
    });
  }, [router]);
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
