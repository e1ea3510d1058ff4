import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export interface Preferences {
  theme: 'light' | 'dark' | 'system';
  diffLayout: 'split' | 'unified';
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: 'system', diffLayout: 'split' }), { name: 'driftline-preferences' }),
);
