import type { ReactNode } from 'react';
import type { MomentView } from '../../../../api/history.ts';
import { unique } from '../../../../core/collections.ts';
import { shortfallOf } from '../../../../core/diff/hostnames.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { worstFirst } from '../../../../core/diff/severity.ts';
import { verdictsOf } from '../../../../core/diff/verdict.ts';
import { Badge, SeverityBadge } from '../../../components/badge.tsx';
import { CappedList } from '../../../components/capped.tsx';
import { TEXTURES } from '../../../components/chart/textures.tsx';
import { PanelNote } from '../../../components/panel.tsx';
import { MATCHES_STATE, servingLook, Verdict } from '../../../components/verdict.tsx';
import { ResourceDiffs } from '../resource-diff.tsx';
import { DifferencesThen, EpisodeThen } from './differences-then.tsx';
import { PastSection } from './past-frame.tsx';

interface Props {
  moment: MomentView;
  report: ServiceReport;
}

export function VerdictsThen({ moment, report }: Props): ReactNode {
  const { resources, versions } = report;
  const { serving, matchesState } = verdictsOf(report);
  const unread = unique(resources.filter(({ status }) => status === 'unknown').map(({ reason }) => reason));
  return (
    <div className="space-y-1 px-4 py-2.5">
      <p className="flex flex-wrap items-center gap-x-5 gap-y-1">
        <span className="font-semibold">Status then</span>
        <Verdict look={servingLook(serving, report.isStandby, shortfallOf(report))} />
        <Verdict look={MATCHES_STATE[matchesState]} />
        <span className="text-muted">
          {[versions.state && `state ${versions.state}`, versions.served && `live ${versions.served}`]
            .filter(Boolean)
            .join(', ')}
        </span>
      </p>
      {moment.observation?.isReconstructed && (
        <p className="text-muted">
          <Badge>{TEXTURES.reconstructed.label}</Badge> {TEXTURES.reconstructed.meaning}.
        </p>
      )}
      {unread.length > 0 && <p className="text-muted">Not fully read at this time. {unread.join(' ')}</p>}
    </div>
  );
}

/** The findings and differences of a moment, with nothing to press. */
export function ProblemsThen({ moment, report }: Props): ReactNode {
  const { resources } = report;
  const { matchesState } = verdictsOf(report);
  const findings = resources
    .flatMap(({ key, findings }) => findings.map((finding) => ({ ...finding, subject: subjectOf(key, finding) })))
    .sort(worstFirst);
  const differing = resources.filter(
    ({ status, differences, absorbed, aheadOfState }) =>
      status === 'missing' || differences.length + absorbed.length + aheadOfState.length > 0,
  );
  const title =
    moment.observation?.isBetweenScans && differing.length > 0
      ? 'Made and undone between two scans'
      : 'Differences then';
  return (
    <>
      {findings.length > 0 && (
        <PastSection title="What was wrong then">
          <CappedList items={findings} limit={6}>
            {({ subject, severity, title, message, by }) => (
              <li key={subject} className="px-4 py-2.5">
                <p className="flex items-start gap-2 font-semibold">
                  <SeverityBadge severity={severity} />
                  {title}
                </p>
                <p className="mt-0.5 max-w-4xl text-pretty">{message}</p>
                <p className="mt-0.5 flex flex-wrap gap-x-2 text-muted text-xs/5">
                  <EpisodeThen moment={moment} subject={subject} by={by} />
                </p>
              </li>
            )}
          </CappedList>
        </PastSection>
      )}
      <PastSection title={title}>
        {differing.length === 0 && (
          <PanelNote>
            {matchesState === 'yes' ? 'There was no drift in any field that is compared.' : 'Not known for this time.'}
          </PanelNote>
        )}
        <ResourceDiffs resources={differing}>
          {(resource) => <DifferencesThen moment={moment} resource={resource} />}
        </ResourceDiffs>
      </PastSection>
    </>
  );
}
