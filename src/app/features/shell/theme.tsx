import { type ReactNode, useLayoutEffect } from 'react';
import { Segmented } from '../../components/segmented.tsx';
import { usePreferences } from '../../lib/preferences.ts';
import { chooseTheme, THEMES } from '../../lib/themes.ts';

export function useTheme(): void {
  const theme = usePreferences((preferences) => preferences.theme);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
}

export function ThemeSwitch(): ReactNode {
  const theme = usePreferences((preferences) => preferences.theme);
  return <Segmented label="Theme" value={theme} options={THEMES} onChange={chooseTheme} />;
}
