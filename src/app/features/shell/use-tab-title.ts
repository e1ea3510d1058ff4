import { useLocation, useParams } from '@tanstack/react-router';
import { useEffect } from 'react';
import type { FleetView } from '../../../api/views.ts';
import { hasStatus } from '../../lib/api.ts';
import { staleServices } from './staleness.ts';

const SCREENS: Record<string, string> = { '/activity': 'Activity', '/holds': 'Holds', '/sources': 'Sources' };

/** Puts the worst news first, where even a narrow tab shows it. */
export function useTabTitle(fleet: FleetView | undefined, error: Error | null): void {
  const { provider, id } = useParams({ strict: false });
  const service = fleet?.services.find((row) => row.provider === provider && row.id === id);
  const screen = useLocation({ select: ({ pathname }) => SCREENS[pathname] });
  const title = [newsOf(fleet, error), screen ?? service?.name, 'Driftline'].filter(Boolean).join(' · ');
  useEffect(() => {
    document.title = title;
  }, [title]);
}

function newsOf(fleet: FleetView | undefined, error: Error | null): string | undefined {
  if (error) return hasStatus(error, 401) ? 'Signed out' : '⚠ Not connected';
  const down = fleet?.services.filter(({ verdicts }) => verdicts.health === 'down').length;
  if (down) return `✖ ${down} down`;
  return fleet && staleServices(fleet).length > 0 ? '⚠ Stale' : undefined;
}
