import { Monitor, Moon, Sun } from 'lucide-react';
import { type Preferences, usePreferences } from './preferences.ts';

export const THEMES = [
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
  { value: 'system', label: 'System', icon: Monitor },
] as const;

export function chooseTheme(theme: Preferences['theme']): void {
  usePreferences.setState({ theme });
}
