import type { ReactNode } from 'react';
import { count } from '../../../core/text/words.ts';
import { SeverityBadge } from '../../components/badge.tsx';
import { CappedList } from '../../components/capped.tsx';
import { describeEpisode } from '../../lib/episodes.ts';
import type { Coverage } from './use-coverage.ts';

export function CoveragePreview({ coverage }: { coverage: Coverage }): ReactNode {
  const { serviceCount, covered, criticalCount, uncountedServices, isLoading } = coverage;
  return (
    <section aria-label="What it covers now" className="divide-y overflow-clip rounded-lg border">
      <p aria-live="polite" className="bg-sunken px-3 py-2 font-medium">
        {summaryOf(coverage)}
      </p>
      {covered.length > 0 && (
        <div>
          <CappedList items={covered} limit={3}>
            {({ service, episode }) => (
              <li key={episode.id} className="flex items-start gap-2 px-3 py-1.5 text-xs/5">
                <SeverityBadge severity={episode.severity} />
                <span className="wrap-anywhere min-w-0">
                  {serviceCount > 1 && <span className="font-medium">{service.name}: </span>}
                  {describeEpisode(episode)}
                </span>
              </li>
            )}
          </CappedList>
        </div>
      )}
      {!isLoading && uncountedServices > 0 && (
        <p className="px-3 py-2 text-muted text-xs">
          It may cover more in {count(uncountedServices, 'service')} that this preview did not read.
        </p>
      )}
      <p className="px-3 py-2 text-muted text-xs">
        {criticalCount > 0 && (
          <strong className="text-ink">It leaves out {count(criticalCount, 'critical problem')}. </strong>
        )}
        A hold on a path never covers anything critical, so an outage still alerts.
      </p>
    </section>
  );
}

function summaryOf({ serviceCount, covered, isLoading }: Coverage): string {
  if (isLoading) return 'Checking what it covers…';
  if (serviceCount === 0) return 'No service has that name or id';
  const where = `Matches ${count(serviceCount, 'service')}`;
  return `${where}, and covers ${covered.length > 0 ? count(covered.length, 'open problem') : 'nothing'} now`;
}
