import { CircleHelp } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { FeedGap } from '../../../api/feed.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { count } from '../../../core/text/words.ts';
import { Callout } from '../../components/callout.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { TimedText } from '../../components/timed-text.tsx';

const MOST_NAMED = 3;

export function Gaps({ gaps }: { gaps: readonly FeedGap[] }): ReactNode {
  if (gaps.length === 0) return null;
  const isFault = gaps.some(({ kind }) => kind === 'not-read' || kind === 'not-scanned');
  return (
    <Callout tone={isFault ? 'warning' : 'neutral'} icon={CircleHelp} title="Changes may be missing from this period">
      <ul className="space-y-1">
        {gaps.map((gap) => (
          <li key={gap.message} className="wrap-anywhere">
            <Services gap={gap} />
            <TimedText text={gap.message} />
          </li>
        ))}
      </ul>
    </Callout>
  );
}

function Services({ gap: { services, serviceCount } }: { gap: FeedGap }): ReactNode {
  if (serviceCount === 0) return null;
  const named = services.slice(0, MOST_NAMED);
  return (
    <>
      {named.map((service, index) => (
        <Fragment key={serviceKey(service)}>
          {index > 0 && ', '}
          <ServiceLink service={service} className="underline" />
        </Fragment>
      ))}
      {serviceCount > named.length && ` and ${count(serviceCount - named.length, 'other service')}`}
      {': '}
    </>
  );
}
