import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import type { Finding } from '../../../../core/diff/finding.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import type { Offer } from '../../../../core/diff/report.ts';
import { isAcceptable } from '../../../../core/episode/episode.ts';
import { CappedList } from '../../../components/capped.tsx';
import { Visible } from '../../../components/diff/pieces.tsx';
import { triageProps } from '../../../components/diff/rows.ts';
import { CodeLink } from '../../../components/host-link.tsx';
import { OfferButton } from '../../../components/offer-button.tsx';
import { Panel } from '../../../components/panel.tsx';
import { CopyLink, useLinkTarget } from '../links.tsx';
import { openEpisodes } from '../problems.ts';
import { AcceptButton } from './accept-button.tsx';
import { Authorship } from './byline.tsx';

interface Notice extends Partial<Pick<Finding, 'message' | 'since' | 'by'>> {
  subject?: string;
  title: string;
  offers: Offer[];
}

/** Findings that are no problem, and repairs that no change has. */
export function NoticesPanel({ view }: { view: ServiceView }): ReactNode {
  const { report, readOnlyReason } = view;
  const target = useLinkTarget()?.subject;
  const notices = noticesIn(view);
  if (notices.length === 0) return null;
  const episodes = openEpisodes(view);
  const isTarget = ({ subject }: Notice): boolean => subject !== undefined && subject === target;
  return (
    <Panel title="Worth knowing">
      <CappedList items={notices} limit={5} reveal={notices.findIndex(isTarget)}>
        {(notice) => {
          const { subject, title, message, since, by, offers } = notice;
          const episode = episodes.get(subject ?? '');
          return (
            <li
              key={subject ?? offers[0]?.id}
              {...triageProps(isTarget(notice))}
              className="flex flex-wrap items-center gap-2 px-4 py-2.5"
            >
              <div className="min-w-0 flex-1 basis-64">
                <div className="flex items-start gap-1">
                  <h3 className="min-w-0 font-medium">
                    <Visible text={title} />
                  </h3>
                  {subject && <CopyLink subject={subject} />}
                </div>
                <p className="max-w-4xl text-muted">
                  {message} {since !== undefined && <Authorship by={by} at={since} />}
                </p>
                <CodeLink location={view.locations?.[subject ?? '']} />
              </div>
              {offers.map((offer) => (
                <OfferButton
                  key={offer.id}
                  service={report}
                  offer={offer}
                  isPrimary={false}
                  readOnlyReason={readOnlyReason}
                />
              ))}
              {episode && isAcceptable(episode) && <AcceptButton report={report} episodes={[episode]} label="Accept" />}
            </li>
          );
        }}
      </CappedList>
    </Panel>
  );
}

function noticesIn({ report, changes }: ServiceView): Notice[] {
  const inChanges = new Set(changes.flatMap(({ subjects }) => subjects));
  const isInChange = (subject: string): boolean => inChanges.has(subject);
  // An offer that mends nothing belongs to its node in the diagram.
  const offers = report.offers
    .filter(({ node, resolves }) => node === undefined || resolves.length > 0)
    .filter(({ resolves, selectable = [] }) => !resolves.some(isInChange) && !selectable.some(isInChange));
  const findings = report.resources
    .flatMap(({ key, findings }) => findings.map((finding) => ({ ...finding, subject: subjectOf(key, finding) })))
    .filter(({ subject }) => !isInChange(subject))
    .map((finding) => ({ ...finding, offers: offers.filter(({ resolves }) => resolves.includes(finding.subject)) }));
  const others = offers.filter((offer) => !findings.some((finding) => finding.offers.includes(offer)));
  return [...findings, ...others.map((offer) => ({ title: offer.problem, offers: [offer] }))];
}
