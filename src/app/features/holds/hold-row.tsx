import { CircleCheck, Clock, type LucideIcon, Pause, Play, Shuffle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HoldsView } from '../../../api/holds.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import type { HoldEnding } from '../../../core/episode/hold.ts';
import { count } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { formatDuration } from '../../lib/format.ts';
import { HoldTerms } from './hold-terms.tsx';
import { ReleaseButton } from './release-button.tsx';

const MOST_SERVICES = 4;

const ENDINGS: Record<HoldEnding, { label: string; icon: LucideIcon }> = {
  expired: { label: 'Expired', icon: Clock },
  changed: { label: 'The value changed', icon: Shuffle },
  resolved: { label: 'Resolved', icon: CircleCheck },
  released: { label: 'Released', icon: Play },
  closed: { label: 'Request closed', icon: Play },
};

export function HoldRow({ hold, now }: { hold: HoldsView['holds'][number]; now: number }): ReactNode {
  const { summary, until, placedAt, placedBy, endedAt, covers } = hold;
  const ending = hold.ending && ENDINGS[hold.ending];
  const episodeCount = covers.reduce((sum, service) => sum + service.episodeCount, 0);
  const services = covers.toSorted((a, b) => b.episodeCount - a.episodeCount).slice(0, MOST_SERVICES);
  const Icon = ending?.icon ?? Pause;
  return (
    <li data-triage className="triage-row flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
      <div className="flex min-w-0 flex-1 basis-80 gap-2.5">
        <Icon data-tone={ending ? 'neutral' : 'accent'} className="mt-0.5 text-tone" />
        <div className="min-w-0">
          <div className="flex flex-wrap items-baseline gap-x-2.5">
            <h3 className="wrap-anywhere font-semibold">{summary}</h3>
            {(hold.service.includes('*') || covers.length === 0) && (
              <code className="wrap-anywhere text-muted text-xs">{hold.service}</code>
            )}
            {services.map((service) => (
              <ServiceLink key={serviceKey(service)} service={service} />
            ))}
            {covers.length > services.length && <span className="text-muted">+{covers.length - services.length}</span>}
          </div>
          <HoldTerms hold={hold} />
          <p className="mt-0.5 text-muted text-xs/5">
            Placed by {placedBy} <Ago at={placedAt} />
            {!ending && ` · covers ${episodeCount > 0 ? count(episodeCount, 'problem') : 'nothing'} now`}
          </p>
        </div>
      </div>
      <div className="flex items-center gap-4 pl-6.5 text-muted tabular-nums">
        {endedAt === undefined ? (
          <>
            {until !== 'change' && <span>{formatDuration(Math.max(0, until - now))} left</span>}
            <ReleaseButton hold={hold} service={covers[0]} />
          </>
        ) : (
          <span>
            <span className="font-medium text-ink">{ending?.label}</span> <Ago at={endedAt} />
          </span>
        )}
      </div>
    </li>
  );
}
