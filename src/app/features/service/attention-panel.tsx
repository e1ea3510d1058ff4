import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { isAtLeast } from '../../../core/diff/severity.ts';
import { SeverityBadge } from '../../components/badge.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Visible } from '../../components/diff/pieces.tsx';
import { triageProps } from '../../components/diff/rows.ts';
import { OfferButton, ReadOnlyNote } from '../../components/offer-button.tsx';
import { Panel } from '../../components/panel.tsx';
import { AcceptButton } from './accept-button.tsx';
import { Authorship, EpisodeFacts } from './episode-facts.tsx';
import { useHoldControls } from './hold-controls.ts';
import { CopyLink, useLinkTarget } from './links.tsx';
import { attentionFor } from './problems.ts';

export function AttentionPanel({ view }: { view: ServiceView }): ReactNode {
  const { report, readOnlyReason } = view;
  const items = attentionFor(view);
  const target = useLinkTarget();
  const { HoldButton, HeldNote } = useHoldControls();
  if (items.length === 0) return null;
  const firstRepairable = items.find(({ offers }) => offers.length > 0);
  const needsAttention = items.some(({ severity, hold }) => !hold && isAtLeast(severity, 'low'));
  return (
    <Panel title={needsAttention ? 'Needs attention' : 'Worth knowing'}>
      <CappedList items={items} limit={6} reveal={items.findIndex(({ key }) => key === target?.subject)}>
        {(item) => (
          <li
            key={item.key}
            {...triageProps(item.key === target?.subject)}
            className="flex gap-x-4 gap-y-2 px-4 py-3.5 max-sm:flex-col sm:flex-wrap sm:items-start"
          >
            <div className="flex w-14 shrink-0 pt-px">
              <SeverityBadge severity={item.severity} />
            </div>
            <div className="min-w-0 flex-1">
              <div className="flex items-start gap-1">
                <h3 className="min-w-0 font-semibold text-base">
                  <Visible text={item.title} />
                </h3>
                {item.isFinding && <CopyLink subject={item.key} />}
              </div>
              {item.message && <p className="mt-0.5 max-w-4xl text-pretty">{item.message}</p>}
              <p className="mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs empty:hidden">
                <EpisodeFacts episode={item.episode} now={view.now}>
                  {item.isFinding && item.episode && !item.hold && <HoldButton episode={item.episode} isQuiet />}
                </EpisodeFacts>
                {!item.episode && item.since !== undefined && <Authorship by={item.by} at={item.since} />}
              </p>
              {item.hold && (
                <div className="mt-2">
                  <HeldNote hold={item.hold} />
                </div>
              )}
            </div>
            {/* Several offers get a line of their own, so that they do not squeeze the words. */}
            <div
              className={clsx(
                'flex shrink-0 flex-wrap gap-2 empty:hidden sm:self-center',
                item.offers.length > 1 && 'mt-1 sm:w-full sm:pl-18',
              )}
            >
              {item.offers.map((offer, rank) => (
                <OfferButton
                  key={offer.id}
                  service={report}
                  offer={offer}
                  isPrimary={rank === 0 && item === firstRepairable && isAtLeast(item.severity, 'low')}
                  readOnlyReason={readOnlyReason}
                />
              ))}
              {item.isAcceptable && item.episode && <AcceptButton episode={item.episode} />}
            </div>
          </li>
        )}
      </CappedList>
      {firstRepairable && <ReadOnlyNote reason={readOnlyReason} />}
    </Panel>
  );
}
