import { type ReactNode, useState } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { Button } from '../../../components/button.tsx';
import { Checkbox } from '../../../components/checkbox.tsx';
import { formatSecond } from '../../../lib/format.ts';
import type { Span } from '../../../lib/spans.ts';
import { MomentLink } from '../past/moment-link.tsx';
import { usePast } from '../past/use-past.ts';
import { EpisodesTable, EventsTable, HealthTable, type MomentCell } from './fact-tables.tsx';

interface Choice {
  row: string;
  at: number;
}

/** The chart's facts as tables. Each row leads to a moment, and any two rows can be compared. */
export function Tables({ view, range }: { view: ServiceView; range: Span }): ReactNode {
  const { compare } = usePast();
  const [chosen, setChosen] = useState<readonly Choice[]>([]);
  const [first, second] = chosen;
  const choose = (choice: Choice, isChosen: boolean): void =>
    setChosen(isChosen ? [...chosen.slice(-1), choice] : chosen.filter(({ row }) => row !== choice.row));
  const compareChosen = (): void => first && second && compare(first.at, second.at);

  const moment: MomentCell = (row, at, shownAt = at) => (
    <span className="flex items-center gap-2">
      <Checkbox
        aria-label={`Compare ${formatSecond(shownAt)}`}
        checked={chosen.some((choice) => choice.row === row)}
        onChange={(isChosen) => choose({ row, at }, isChosen)}
        onKeyDown={({ key }) => key === 'Enter' && compareChosen()}
      />
      <MomentLink at={at}>{formatSecond(shownAt)}</MomentLink>
    </span>
  );

  return (
    <div>
      <EpisodesTable view={view} range={range} moment={moment} />
      <EventsTable view={view} range={range} moment={moment} />
      <HealthTable view={view} range={range} moment={moment} />
      <div
        className={`${first ? 'sticky' : ''} bottom-0 flex items-center justify-between gap-4 border-t bg-sunken px-4 py-2`}
      >
        <p role="status" className="text-muted">
          {!first && 'Open a time to see the diff as it was then, or tick two to compare them.'}
          {first && !second && `${formatSecond(first.at)} is ticked. Tick one more.`}
          {first &&
            second &&
            `${formatSecond(first.at)} and ${formatSecond(second.at)} are ticked. Press Enter to compare.`}
        </p>
        <Button variant="primary" disabled={!second} onClick={compareChosen} className="shrink-0">
          Compare the two
        </Button>
      </div>
    </div>
  );
}
