import { useNavigate } from '@tanstack/react-router';
import { Keyboard, ListFilter, Lock, RefreshCw, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetRow } from '../../../api/views.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { distanceOf, hasWords, hostnameIn, wordsOf } from '../../../core/text/search.ts';
import { count } from '../../../core/text/words.ts';
import { StatusIcon } from '../../components/status-icon.tsx';
import { refresh } from '../../lib/keys/refresh.ts';
import { pageKeys, REFRESH, SHEET } from '../../lib/keys/shortcuts.ts';
import { openOverlay } from '../../lib/keys/stores.ts';
import { PAGES } from '../../lib/pages.ts';
import { useCdnLabel, useFleetPage } from '../../lib/queries.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { HEALTH, type Look, withoutGoodNews } from '../../lib/status.ts';
import { chooseTheme, THEMES } from '../../lib/themes.ts';

export interface Entry {
  id: string;
  icon: ReactNode;
  label: string;
  detail?: string;
  verdict?: Look;
  keys?: string;
  /** Absent when it is shown only to say why it cannot be chosen. */
  run?(): void;
}

const MOST_SERVICES = 6;
const MOST_REPAIRS = 3;

const ACTIONS: Entry[] = [
  { id: 'refresh', icon: <RefreshCw />, label: REFRESH.does, keys: REFRESH.keys[0], run: refresh },
  {
    id: 'sheet',
    icon: <Keyboard />,
    label: 'Keyboard shortcuts',
    keys: SHEET.keys[0],
    run: () => openOverlay('sheet'),
  },
  ...THEMES.map(({ value, label, icon: Icon }) => ({
    id: value,
    icon: <Icon />,
    label: `${label} theme`,
    run: () => chooseTheme(value),
  })),
];

interface Entries {
  /** Each heading with what is under it. */
  groups: [string, Entry[]][];
  /** The services are still those of an earlier query. */
  isBehind: boolean;
  error: Error | null;
}

export function useEntries(query: string): Entries {
  const q = query.trim();
  const found = useFleetPage({ q, sort: 'match', limit: MOST_SERVICES });
  const repairable = useFleetPage({ q, has: 'repair', limit: MOST_REPAIRS });
  const error = found.error ?? repairable.error;
  const navigate = useNavigate();
  const launcher = useRepairLauncher();
  const cdnLabel = useCdnLabel();
  const words = wordsOf(query);

  const serviceEntry = ({ provider, id, name, liveName, hostnames, kind, verdicts, isShared }: FleetRow): Entry => {
    const verdict = HEALTH[(error ? withoutGoodNews(verdicts) : verdicts).health];
    const hostname = hostnames.find((one) => hasWords(one, [hostnameIn(q) ?? q.toLowerCase()])) ?? hostnames[0];
    return {
      id: serviceKey({ provider, id }),
      icon: <StatusIcon look={verdict} />,
      label: name,
      detail: [liveName && `now named ${liveName}`, cdnLabel(provider), isShared ? kind : (hostname ?? kind)]
        .filter(Boolean)
        .join(' · '),
      verdict,
      run: () => void navigate({ to: '/services/$provider/$id', params: { provider, id } }),
    };
  };
  const repairEntries = ({ provider, id, name, offer, readOnlyReason }: FleetRow): Entry[] => {
    if (!offer) return [];
    const entry = { id: `repair ${serviceKey({ provider, id })}`, label: `${offer.label}…` };
    if (readOnlyReason) return [{ ...entry, icon: <Lock />, detail: `${name} · ${readOnlyReason}` }];
    const run = (): void => launcher.prepare({ service: { provider, id }, offer: offer.id });
    return [{ ...entry, icon: <Wrench />, detail: `${name} · ${offer.problem}`, run }];
  };
  const pages = PAGES.map(({ to, label, icon: Icon, letter }) => ({
    id: to,
    icon: <Icon />,
    label,
    keys: pageKeys(letter),
    run: () => void navigate({ to }),
  }));
  const isWanted = ({ label }: Entry): boolean => hasWords(label.toLowerCase(), words);

  const services = found.data?.services.map(serviceEntry) ?? [];
  const more = (found.data?.found ?? 0) - services.length;
  if (words.length > 0 && more > 0) {
    services.push({
      id: 'more',
      icon: <ListFilter />,
      label: 'Search the fleet',
      detail: count(more, 'more service'),
      run: () => void navigate({ to: '/', search: { q } }),
    });
  }
  const groups = Object.entries({
    Services: services,
    Pages: pages.filter(isWanted),
    'Review a repair': repairable.data?.services.flatMap(repairEntries) ?? [],
    Actions: ACTIONS.filter(isWanted),
  }).filter(([, entries]) => entries.length > 0);
  // Enter takes the first entry, and "review" means that page before it means a service named preview.
  const distanceTo = ([, [first]]: [string, Entry[]]): number => Math.min(distanceOf(first?.label ?? '', words), 2);
  return {
    groups: groups.sort((a, b) => distanceTo(a) - distanceTo(b)),
    isBehind: found.isBehind || repairable.isBehind,
    error,
  };
}
