import type { ReactNode } from 'react';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import type { OpenProblem } from '../../../../core/change/problems.ts';
import { RESOURCE_MISSING } from '../../../../core/diff/finding.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { problemInWords } from '../../../../core/episode/episode.ts';
import { Address } from '../../../components/address.tsx';
import { Ago } from '../../../components/ago.tsx';
import { CappedList } from '../../../components/capped.tsx';
import { Visible } from '../../../components/diff/pieces.tsx';
import { triageProps } from '../../../components/diff/rows.ts';
import { CopyLink, useLinkTarget } from '../links.tsx';
import type { Marks } from './row-marks.tsx';

interface Props {
  change: OpenChange;
  items: readonly OpenProblem[];
  report: ServiceReport;
  marks: Marks;
}

/** What is wrong and what follows from that, in words. So is what was wrong when it could last be read. */
export function FindingRows({ change, items, report, marks }: Props): ReactNode {
  const target = useLinkTarget()?.subject;
  if (items.length === 0) return null;
  return (
    <div className="border-t">
      <CappedList items={items} limit={4} reveal={items.findIndex(({ subject }) => subject === target)}>
        {({ subject, problem, resource, episode, isLastKnown }) => {
          const title = problemInWords(problem);
          const isMissing = problem.type === 'finding' && problem.rule === RESOURCE_MISSING;
          const address = isMissing && report.resources.find(({ key }) => key === resource)?.address;
          return (
            <li
              key={subject}
              {...triageProps(subject === target)}
              className="flex gap-2.5 px-4 py-2.5 [&>input]:mt-0.5"
            >
              {marks.checkbox(subject, title)}
              <div className="wrap-anywhere min-w-0 flex-1 space-y-1 *:max-w-5xl">
                <p className="text-pretty [&>span]:mr-1.5">
                  {marks.badges(subject)}
                  {!(subject === items[0]?.subject && change.title.startsWith(title)) && (
                    <strong className="font-semibold">
                      <Visible text={title} />.{' '}
                    </strong>
                  )}
                  {problem.type === 'finding' && problem.message}
                </p>
                {address && <Address address={address} />}
                {marks.place(subject)}
                {isLastKnown && episode && (
                  <p className="text-muted">
                    This was so when {episode.address} was last read, <Ago at={episode.lastSeenAt} />.
                  </p>
                )}
                {marks.obstacle(subject)}
              </div>
              {!isLastKnown && (
                <span className="-my-0.5 self-start">
                  <CopyLink subject={subject} />
                </span>
              )}
            </li>
          );
        }}
      </CappedList>
    </div>
  );
}
