import { useNavigate } from '@tanstack/react-router';
import { Keyboard, ListFilter, Lock, RefreshCw, Wrench } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { FleetRow } from '../../../api/views.ts';
import { serviceKey } from '../../../core/diff/report.ts';
import { count } from '../../../core/text/words.ts';
import { StatusIcon } from '../../components/status-icon.tsx';
import { refresh } from '../../lib/keys/refresh.ts';
import { pageKeys, REFRESH, SHEET } from '../../lib/keys/shortcuts.ts';
import { openOverlay } from '../../lib/keys/stores.ts';
import { PAGES } from '../../lib/pages.ts';
import { useCdnLabel, useFleet } from '../../lib/queries.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { hasWords, wordsOf } from '../../lib/search-words.ts';
import { HEALTH, type Look, withoutGoodNews } from '../../lib/status.ts';
import { chooseTheme, THEMES } from '../../lib/themes.ts';
import { findRepairs, findServices, indexServices } from './search.ts';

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

// Only these few are rendered, however large the fleet.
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

/** What the palette offers for a query, under each heading. */
export function useEntries(query: string): Record<string, Entry[]> {
  const { data: fleet, error } = useFleet();
  const index = useMemo(() => indexServices(fleet?.services ?? []), [fleet?.services]);
  const navigate = useNavigate();
  const launcher = useRepairLauncher();
  const cdnLabel = useCdnLabel();
  const words = wordsOf(query);

  const serviceEntry = ({ provider, id, name, hostnames, kind, verdicts }: FleetRow): Entry => {
    const verdict = HEALTH[(error ? withoutGoodNews(verdicts) : verdicts).health];
    const hostname = hostnames.find((candidate) => hasWords(candidate, words)) ?? hostnames[0];
    return {
      id: serviceKey({ provider, id }),
      icon: <StatusIcon look={verdict} />,
      label: name,
      detail: `${cdnLabel(provider)} · ${hostname ?? kind}`,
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

  const found = findServices(index, words);
  const services = found.slice(0, MOST_SERVICES).map(serviceEntry);
  if (words.length > 0 && found.length > MOST_SERVICES) {
    services.push({
      id: 'more',
      icon: <ListFilter />,
      label: 'Search the fleet',
      detail: count(found.length - MOST_SERVICES, 'more service'),
      run: () => void navigate({ to: '/', search: { q: words.join(' ') } }),
    });
  }
  return {
    Services: services,
    Pages: pages.filter(isWanted),
    'Review a repair': findRepairs(index, words).slice(0, MOST_REPAIRS).flatMap(repairEntries),
    Actions: ACTIONS.filter(isWanted),
  };
}
