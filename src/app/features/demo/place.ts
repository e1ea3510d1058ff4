import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { IncidentName } from '../../../api/demo.ts';

export type PanelName = 'tour' | 'causes' | 'requests';

export type StopName = IncidentName | 'hotfix';

interface Place {
  panel?: PanelName;
  /** The tour's stop. */
  incident?: StopName;
}

/** Where the visitor is. Each tab keeps its own, through a reload. */
export const usePlace = create<Place>()(
  persist((): Place => ({}), { name: 'driftline-demo', storage: createJSONStorage(() => sessionStorage) }),
);
