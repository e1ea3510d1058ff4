// Keys act on the page as a pointer would, through `data-triage` on rows and `data-shortcut` on controls.
// A screen therefore opts in with an attribute, and a key can do nothing that its button cannot.

import { focusRow, ROW } from '../focus.ts';
import type { ZoomStep } from '../zoom-steps.ts';

export type Control = 'repair' | 'hold' | 'copy-link' | 'copy-summary' | 'console' | 'refresh' | ZoomStep;

const SERVICE_ROW = '[data-triage=service]';

function visible(selector: string, within: ParentNode = document): HTMLElement[] {
  return [...within.querySelectorAll<HTMLElement>(selector)].filter((element) => element.checkVisibility());
}

function focusedRow(): HTMLElement | undefined {
  return document.activeElement?.closest<HTMLElement>(ROW) ?? undefined;
}

export function moveFocus(step: 1 | -1): void {
  const rows = visible(ROW);
  const current = focusedRow();
  const next = current ? rows[rows.indexOf(current) + step] : (rows.find(isPastTheTop) ?? rows.at(-1));
  if (next) focusRow(next);
  else if (current) visible(`[data-shortcut=${step > 0 ? 'next' : 'previous'}-page]`)[0]?.click();
}

function isPastTheTop(row: HTMLElement): boolean {
  return row.getBoundingClientRect().top >= (document.querySelector('header')?.offsetHeight ?? 0);
}

/** A row that leads nowhere may unfold instead. */
export function openRow(): void {
  const row = focusedRow();
  if (!row) return;
  const unfolds = 'summary, [aria-expanded]:not([aria-haspopup])';
  const [opener] = row.matches('a[href]') ? [row] : [...visible('a[href]', row), ...visible(unfolds, row)];
  opener?.click();
}

export function tickRow(): void {
  focusedRow()?.querySelector<HTMLElement>('input[type=checkbox]')?.click();
}

export function focusSearch(): boolean {
  const [box] = visible('main input[type=search]');
  box?.focus();
  return box !== undefined;
}

/** Whether there was one to press. A disabled one takes the focus, which shows its reason. */
export function press(control: Control): boolean {
  const marked = nearest(control);
  const target = marked?.matches('a, button') ? marked : marked?.querySelector<HTMLElement>('a, button');
  if (target?.ariaDisabled === 'true') target.focus();
  else target?.click();
  return Boolean(target);
}

/**
 * Looks outwards from the focus. From inside a row it never reaches into another, which is about something else.
 * From outside, it never reaches into a service's row, which would be to choose the service.
 */
function nearest(control: Control): HTMLElement | undefined {
  const row = focusedRow();
  const controls = visible(`[data-shortcut="${control}"]`).filter((element) =>
    row ? (element.closest(ROW)?.contains(row) ?? true) : !element.closest(SERVICE_ROW),
  );
  for (let around = document.activeElement; around; around = around.parentElement) {
    const found = controls.find((element) => around?.contains(element));
    if (found) return found;
  }
  return undefined;
}
