import { useLocation, useParams } from '@tanstack/react-router';
import { useEffect } from 'react';
import type { FleetOverview } from '../../../api/fleet.ts';
import { pageAt } from '../../lib/pages.ts';
import { useFleetRow } from '../../lib/queries.ts';
import { publicUrl } from '../../lib/urls.ts';
import down from './icons/down.svg?raw';
import unknown from './icons/unknown.svg?raw';
import { newsOf } from './news.ts';

// The warnings are inline, because one is needed just when the server can no longer be asked for it.
const WARNING_ICONS = {
  down: `data:image/svg+xml,${encodeURIComponent(down)}`,
  unknown: `data:image/svg+xml,${encodeURIComponent(unknown)}`,
};

/** Keeps the tab's title and icon. The worst news comes first, where even a narrow tab shows it. */
export function useTab(fleet: FleetOverview | undefined, error: Error | null): void {
  const { icon, words } = newsOf(fleet, error);
  const title = [words, useScreenName(), 'Driftline'].filter(Boolean).join(' · ');
  useEffect(() => {
    document.title = title;
  }, [title]);
  useEffect(() => {
    const url = icon === 'calm' ? publicUrl('favicon.svg') : WARNING_ICONS[icon];
    document.querySelector('link[rel=icon]')?.setAttribute('href', url);
  }, [icon]);
}

function useScreenName(): string {
  const { provider, id } = useParams({ strict: false });
  const page = useLocation({ select: ({ pathname }) => (pathname === '/access' ? 'Access' : pageAt(pathname)?.label) });
  const row = useFleetRow(provider && id ? { provider, id } : undefined);
  if (id === undefined) return page ?? 'No such page';
  return row?.name ?? 'Service';
}
