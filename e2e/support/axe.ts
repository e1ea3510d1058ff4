import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/**
 * Checks what is on the screen now, or only what is `within` a selector, in both themes. A theme changes only colours,
 * so only they are checked twice.
 */
export async function expectAccessible(page: Page, within = 'html'): Promise<void> {
  await expectNone(page, 'dark', axe(page).include(within).withRules(COLOUR_RULES));
  await expectNone(page, 'light', axe(page).include(within).withTags(WCAG_22_AA));
}

/** For a screen whose colours, which take longest, were checked at another size. */
export function expectAccessibleLayout(page: Page): Promise<void> {
  return expectNone(page, 'light', axe(page).withTags(WCAG_22_AA).disableRules(COLOUR_RULES));
}

function axe(page: Page): AxeBuilder {
  // Without frames on the page, this mode finds the same and needs no second tab.
  return new AxeBuilder({ page }).options({ resultTypes: ['violations'] }).setLegacyMode();
}

async function expectNone(page: Page, colorScheme: 'dark' | 'light', check: AxeBuilder): Promise<void> {
  await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
  // A sticky bar half covers whatever happens to be scrolled under it, which says nothing of a target's size.
  const sticky = await page.evaluateHandle(() => [...document.querySelectorAll('.sticky')]);
  const position = (value: string) =>
    sticky.evaluate((bars, to) => bars.map(({ style }) => style.setProperty('position', to)), value);
  await position('static');
  const { violations } = await check.analyze();
  await position('');
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
  );
  expect.soft(found, `in the ${colorScheme} theme`).toEqual([]);
}
