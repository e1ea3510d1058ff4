import type { ReactNode } from 'react';
import type { Hazard } from '../../../core/review/hazard.ts';
import type { Review } from '../../../core/review/review.ts';
import { Address } from '../../components/address.tsx';
import { SeverityBadge } from '../../components/badge.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Visible } from '../../components/diff/pieces.tsx';
import { triageProps } from '../../components/diff/rows.ts';
import { Panel } from '../../components/panel.tsx';
import { Prose } from './prose.tsx';

export function Hazards({ review: { hazards } }: { review: Review }): ReactNode {
  if (hazards.length === 0) return null;
  return (
    <Panel title="Hazards" summary="Worst first">
      <CappedList items={hazards} limit={10}>
        {(hazard) => <HazardRow key={JSON.stringify(hazard)} hazard={hazard} />}
      </CappedList>
    </Panel>
  );
}

function HazardRow({
  hazard: { severity, title, message, advice, order, address, rule },
}: {
  hazard: Hazard;
}): ReactNode {
  return (
    <li {...triageProps(false)} className="flex gap-x-4 gap-y-2 px-4 py-3.5 max-sm:flex-col">
      <div className="flex w-14 shrink-0 pt-px">
        <SeverityBadge severity={severity} />
      </div>
      <div className="grid min-w-0 flex-1 gap-x-8 gap-y-3 lg:grid-cols-2">
        <div className="min-w-0">
          <h3 className="wrap-anywhere font-semibold text-base">
            <Visible text={title} />
          </h3>
          <p className="wrap-anywhere mt-0.5 text-pretty">
            <Prose text={message} />
          </p>
          <p className="mt-1.5 flex flex-wrap gap-x-3 text-muted">
            <Address address={address} />
            <code className="text-xs/5">{rule}</code>
          </p>
        </div>
        <div className="wrap-anywhere min-w-0 self-start rounded-lg bg-sunken px-3.5 py-2.5">
          <h4 className="font-medium text-muted text-xs/5">What to do</h4>
          <p className="text-pretty">
            <Prose text={advice} />
          </p>
          {order && (
            <>
              <h4 className="mt-2 font-medium text-muted text-xs/5">The order that works</h4>
              <ol className="list-decimal space-y-0.5 pl-5 marker:font-medium marker:text-muted">
                {order.map((step) => (
                  <li key={step}>
                    <Prose text={step} />
                  </li>
                ))}
              </ol>
            </>
          )}
        </div>
      </div>
    </li>
  );
}
