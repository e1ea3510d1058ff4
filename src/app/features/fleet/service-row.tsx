import { Link } from '@tanstack/react-router';
import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import type { FleetRow, HaltedRepair } from '../../../api/views.ts';
import { labelOnChange } from '../../../core/change/repairs.ts';
import { isReported } from '../../../core/reported/reported.ts';
import { count } from '../../../core/text/words.ts';
import { Button } from '../../components/button.tsx';
import { HealthStrip } from '../../components/health-strip.tsx';
import { Labels } from '../../components/labels.tsx';
import { OfferButton } from '../../components/offer-button.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { MATCHES_STATE, servingLook, Verdict } from '../../components/verdict.tsx';
import { formatMoment } from '../../lib/format.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { REPAIR_STATUS } from '../../lib/repair-status.ts';
import { HEALTH } from '../../lib/status.ts';
import { leadOf } from './lead.ts';
import { WorstProblem } from './worst-problem.tsx';

export const COLUMNS =
  'gap-x-4 lg:grid-cols-[minmax(0,3fr)_8.5rem_minmax(0,4fr)_4rem_10.75rem] xl:grid-cols-[minmax(0,3fr)_9rem_minmax(0,5fr)_7rem_10.75rem]';

const ACTION = 'relative max-lg:order-2 max-lg:*:min-h-10 lg:justify-self-end';

interface Props {
  row: FleetRow;
  cdn: string;
  now: number;
  halted?: HaltedRepair;
  /** Its reason for being unknown is already stated for the whole fleet. */
  isReasonStated: boolean;
}

export function ServiceRow(cells: Props): ReactNode {
  const { verdicts } = cells.row;
  const isDown = verdicts.health === 'down';
  return (
    <li
      data-triage="service"
      data-tone={HEALTH[verdicts.health].tone}
      className={clsx(
        COLUMNS,
        'relative flex scroll-mt-32 scroll-mb-16 flex-wrap items-center gap-y-1.5 border-t px-3 py-2.5 sm:px-4 lg:grid lg:min-h-14.25 lg:py-2',
        'outline-accent -outline-offset-2 focus-within:shadow-[inset_3px_0_var(--color-accent)] has-[a:focus-visible]:outline-2',
        isDown ? 'bg-tone-wash' : 'focus-within:bg-sunken hover:bg-sunken',
      )}
    >
      <Cells {...cells} />
    </li>
  );
}

/** Typing in the search draws the list again, and changes no row until the answer comes. */
const Cells = memo(function Cells({ row, cdn, now, halted, isReasonStated }: Props): ReactNode {
  const { verdicts } = row;
  const lead = leadOf(row) ?? row;
  const { offer } = lead;
  return (
    <>
      <Identity row={row} cdn={cdn} />
      <div className="flex flex-1 flex-wrap gap-x-3 gap-y-0.5 text-xs/4.5 max-lg:order-1 max-lg:pl-6.5 lg:flex-col">
        {!isReported(row) && <Verdict look={servingLook(verdicts.serving, row.isStandby, row.hostnameShortfall)} />}
        <Verdict look={MATCHES_STATE[verdicts.matchesState]} />
      </div>
      <div className="min-w-0 max-lg:w-full max-lg:pl-6.5 max-lg:empty:hidden">
        <WorstProblem row={row} now={now} isReasonStated={isReasonStated} />
      </div>
      <div className="top-3 right-3 max-lg:pointer-events-none max-lg:absolute max-lg:w-16 sm:right-4">
        <HealthStrip row={row} now={now} />
      </div>
      {/* An outage keeps its repair one click away, whatever else is unfinished. */}
      {halted && !(offer && verdicts.health === 'down') ? (
        <div className={ACTION}>
          <HaltedButton {...halted} />
        </div>
      ) : (
        offer && (
          <div className={ACTION}>
            <OfferButton
              service={lead}
              offer={{ ...offer, label: labelOnChange(offer) }}
              isPrimary={verdicts.health === 'down'}
              readOnlyReason={lead.readOnlyReason}
            />
          </div>
        )
      )}
    </>
  );
});

function HaltedButton({ repair, status }: HaltedRepair): ReactNode {
  const launcher = useRepairLauncher();
  const look = REPAIR_STATUS[status];
  return (
    <Button data-shortcut="repair" aria-haspopup="dialog" onClick={() => launcher.open(repair)}>
      <StatusIcon look={look} />
      {look.label} repair
    </Button>
  );
}

function Identity({ row, cdn }: Pick<Props, 'row' | 'cdn'>): ReactNode {
  const { provider, id, name, verdicts } = row;
  const look = HEALTH[verdicts.health];
  const facts = isReported(row)
    ? [`${row.kind} at ${formatMoment(row.checkedAt)}`]
    : [
        cdn,
        row.liveName && `now named ${row.liveName}`,
        row.belongsTo ? `${row.kind} of ${count(row.belongsTo.length, 'service')}` : (row.hostnames[0] ?? row.kind),
        row.versions.served,
        row.isStandby && verdicts.serving !== 'no' && 'standby',
      ];
  const quiet = [row.heldCount > 0 && `${row.heldCount} held`, row.ignoredCount > 0 && `${row.ignoredCount} ignored`];
  return (
    <div className="flex min-w-0 gap-2.5 max-lg:w-full">
      <StatusIcon look={look} className="mt-0.5" />
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-x-1.5 max-lg:pr-18">
          <Link
            to="/services/$provider/$id"
            params={{ provider, id }}
            search={({ hours, from, to }) => ({ hours, from, to })}
            className="block scroll-mt-32 scroll-mb-24 truncate font-semibold outline-none after:absolute after:inset-0"
          >
            {name}
          </Link>
          <Labels labels={row.labels} most={1} />
        </div>
        <p className="flex text-muted text-xs/5">
          <span className="truncate">
            <span className="sr-only">{look.label}. </span>
            {facts.filter(Boolean).join(' · ')}
          </span>
          {/* A long hostname gives way, and these never do. */}
          <span className="shrink-0 whitespace-pre">{quiet.map((words) => words && ` · ${words}`)}</span>
        </p>
      </div>
    </div>
  );
}
