import { Monitor, Moon, Sun } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { Segmented } from '../../components/segmented.tsx';
import { type Preferences, usePreferences } from '../../lib/preferences.ts';

export const THEMES = [
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
  { value: 'system', label: 'System', icon: Monitor },
] as const;

export function chooseTheme(theme: Preferences['theme']): void {
  usePreferences.setState({ theme });
}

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
