import { afterEach, expect, test, vi } from 'vitest';
import { press } from './triage.ts';

/** As much of an element as a key looks at. */
function element(selectors: string[], parentElement?) {
  const self = {
    parentElement,
    click: vi.fn(),
    checkVisibility: () => true,
    matches: (selector: string) => selectors.includes(selector),
    closest: (selector: string) => (self.matches(selector) ? self : parentElement?.closest(selector)),
    contains: (other) => other !== undefined && (other === self || self.contains(other.parentElement)),
  };
  return self;
}

const SERVICE_ROW = ['[data-triage]', '[data-triage=service]'];
const FINDING_ROW = ['[data-triage]'];

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['a service', 'its row', SERVICE_ROW, true],
  ['a service', 'another row', SERVICE_ROW, false],
  ['a service', 'no row', SERVICE_ROW, false],
  ['a finding', 'another row', FINDING_ROW, false],
  ['a finding', 'no row', FINDING_ROW, true],
])('whether the repair of %s is opened with the focus in %s', (_, focus, selectors, isOpened) => {
  const body = element([]);
  const row = element(selectors, body);
  const button = element(['a, button'], row);
  const activeElement = { 'its row': row, 'another row': element(selectors, body), 'no row': body }[focus];
  vi.stubGlobal('document', { activeElement, querySelectorAll: () => [button] });
  expect(press('repair')).toBe(isOpened);
  expect(button.click).toHaveBeenCalledTimes(Number(isOpened));
});
