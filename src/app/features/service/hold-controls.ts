import { type ComponentType, createContext, use } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import type { Episode } from '../../../core/episode/episode.ts';
import type { Hold } from '../../../core/episode/hold.ts';

/** The parts of the holds feature that this page has places for. Its route supplies them. */
export interface HoldControls {
  HoldButton: ComponentType<{ report: ServiceView['report']; episodes: readonly Episode[]; label: string }>;
  HeldNote: ComponentType<{ hold: Hold }>;
  ServiceHolds: ComponentType<{ view: ServiceView }>;
}

export const HoldControlsContext = createContext<HoldControls | undefined>(undefined);

export function useHoldControls(): HoldControls {
  const controls = use(HoldControlsContext);
  if (!controls) throw new Error('useHoldControls needs a HoldControlsContext above it.');
  return controls;
}
