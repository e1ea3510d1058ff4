/** What `j` and `k` step through. */
export const ROW = '[data-triage]';

/** Also for a row or a heading, which is no stop for the Tab key. */
function focusOn(element: HTMLElement): void {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

export function focusContent(): void {
  const start = document.querySelector<HTMLElement>('main h1') ?? document.querySelector('main');
  if (start) focusOn(start);
}

export function focusRow(row: HTMLElement): void {
  focusOn(row);
  row.scrollIntoView({ block: 'nearest' });
}

/** Gives a way back. A repair takes its own button off the page, so that may lead to its row, or to the heading. */
export function rememberFocus(): () => void {
  const focused = document.activeElement;
  const places = focused?.matches('body, main') ? [] : [focused, focused?.closest(ROW)];
  const goBack = (): void => {
    const place = places.find((element) => element?.isConnected);
    if (place instanceof HTMLElement) {
      focusOn(place);
      onRemovedWithFocus(place, goBack);
    } else focusContent();
  };
  return goBack;
}

/** The page may learn of a repair's result only after its dialog has closed. */
function onRemovedWithFocus(element: HTMLElement, then: () => void): void {
  const observer = new MutationObserver(() => {
    if (document.activeElement === element) return;
    observer.disconnect();
    if (!element.isConnected && document.activeElement === document.body) then();
  });
  observer.observe(document.body, { childList: true, subtree: true });
}

export function isModalOpen(): boolean {
  return document.querySelector('[aria-modal=true]') !== null;
}
