import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export interface Preferences {
  theme: 'light' | 'dark' | 'system';
  diffLayout: 'split' | 'unified';
  timeZone: 'local' | 'utc';
  /** The fleet's, and a service's. */
  timelineLayout: 'chart' | 'table';
  serviceTimelineLayout: 'chart' | 'table';
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: 'system',
      diffLayout: 'split',
      timeZone: 'local',
      timelineLayout: 'chart',
      serviceTimelineLayout: 'chart',
    }),
    {
      name: 'driftline-preferences',
    },
  ),
);

/** Renders the caller again when the zone changes, and with it every time that is written below it. */
export function useTimeZone(): Preferences['timeZone'] {
  return usePreferences(({ timeZone }) => timeZone);
}
