import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
const THEMES: readonly ('dark' | 'light')[] = ['dark', 'light'];

/** Checks what is on the screen now, in both themes. A theme changes only colours, so only they are checked twice. */
export async function expectAccessible(page: Page, { themes = THEMES } = {}): Promise<void> {
  const checks = {
    dark: new AxeBuilder({ page }).withRules(['color-contrast', 'link-in-text-block']),
    light: new AxeBuilder({ page }).withTags(WCAG_22_AA),
  };
  for (const colorScheme of themes) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // Without frames on the page, this mode finds the same and needs no second tab.
    const { violations } = await checks[colorScheme].setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
    expect.soft(found, `in the ${colorScheme} theme`).toEqual([]);
  }
}
