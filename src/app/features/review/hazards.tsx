import type { ReactNode } from 'react';
import { groupBy } from '../../../core/collections.ts';
import { groupHazards, type HazardGroup } from '../../../core/review/hazard-groups.ts';
import type { Review } from '../../../core/review/review.ts';
import { Address } from '../../components/address.tsx';
import { SeverityBadge } from '../../components/badge.tsx';
import { Capped, CappedList } from '../../components/capped.tsx';
import { Visible } from '../../components/diff/pieces.tsx';
import { triageProps } from '../../components/diff/rows.ts';
import { CodeLink } from '../../components/host-link.tsx';
import { Panel } from '../../components/panel.tsx';
import { Prose } from '../../components/prose.tsx';
import { SEVERITY } from '../../lib/status.ts';

export function Hazards({ review: { hazards } }: { review: Review }): ReactNode {
  if (hazards.length === 0) return null;
  return (
    <Panel title="Hazards" summary="What the apply would break, worst first">
      <CappedList items={groupHazards(hazards)} limit={10}>
        {(hazard) => <HazardRow key={JSON.stringify(hazard)} hazard={hazard} />}
      </CappedList>
    </Panel>
  );
}

function HazardRow({
  hazard: { severity, title, message, advice, order, places, rule },
}: {
  hazard: HazardGroup;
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
          {places.length > 1 && <Places places={places} />}
          <p className="wrap-anywhere mt-0.5 text-pretty">
            <Prose text={message} />
          </p>
          <p className="mt-1.5 flex flex-wrap items-baseline gap-x-3 text-muted">
            {places.length === 1 && places[0] && <Address address={places[0].address} />}
            {places.length === 1 && <CodeLink location={places[0]?.location} />}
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

function Places({ places }: Pick<HazardGroup, 'places'>): ReactNode {
  return (
    <div className="my-2 space-y-2">
      <Capped items={places} limit={12}>
        {(shown) =>
          [...groupBy(shown, ({ address }) => address)].map(([address, here]) => (
            <div key={address} className="wrap-anywhere border-l-2 pl-3">
              <p className="text-muted">
                <Address address={address} />
              </p>
              {here.map(({ severity, detail, location }, index) => (
                <p key={index}>
                  {detail && (
                    <>
                      <span data-tone={SEVERITY[severity].tone} className="font-medium text-tone">
                        {SEVERITY[severity].label}
                      </span>{' '}
                      · <Prose text={detail} />{' '}
                    </>
                  )}
                  <CodeLink location={location} />
                </p>
              ))}
            </div>
          ))
        }
      </Capped>
    </div>
  );
}
