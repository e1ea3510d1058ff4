import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { isHalted, type Repair, stepsDone } from '../../../core/repair/repair.ts';
import { Ago } from '../../components/ago.tsx';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { UndoLinks } from '../../components/undo-links.tsx';
import { lookOfAction } from '../../lib/audit-actions.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { isDismissed, isUnderWay, REPAIR_STATUS, waitOf } from '../../lib/repair-status.ts';
import { useAudit } from './api.ts';

export function RepairsUnderWay({ repairs }: { repairs: readonly Repair[] }): ReactNode {
  const launcher = useRepairLauncher();
  return repairs.filter(isUnderWay).map((repair) => {
    const { label, tone, icon } = REPAIR_STATUS[repair.status];
    return (
      <Callout
        key={repair.id}
        role="status"
        tone={tone}
        icon={icon}
        title={`${label}: ${repair.plan.title}`}
        action={
          <Button variant="primary" onClick={() => launcher.open(repair.id)}>
            {isHalted(repair) ? 'Review repair' : 'Follow repair'}
          </Button>
        }
      >
        {stepsDone(repair)} of {repair.plan.steps.length} steps done. {waitOf(repair)?.record.note ?? repair.message}
      </Callout>
    );
  });
}

/** What people did to this service through Driftline. */
export function HistoryView({ view }: { view: ServiceView }): ReactNode {
  return (
    <>
      <RepairsPanel repairs={view.repairs} />
      <AuditPanel service={view.report} />
    </>
  );
}

function RepairsPanel({ repairs }: { repairs: readonly Repair[] }): ReactNode {
  const confirmed = repairs.filter(
    (repair) => repair.status === 'lapsed' || (repair.status !== 'prepared' && !isDismissed(repair)),
  );
  if (confirmed.length === 0) return null;
  return (
    <Panel title="Repairs">
      <CappedList items={confirmed} limit={5}>
        {(repair) => <RepairRow key={repair.id} repair={repair} />}
      </CappedList>
    </Panel>
  );
}

function RepairRow({ repair }: { repair: Repair }): ReactNode {
  const launcher = useRepairLauncher();
  const { id, plan, status, confirmedAt, confirmedBy, preparedAt } = repair;
  return (
    <li className="flex items-center hover:bg-sunken">
      <button
        type="button"
        className="flex min-w-0 flex-1 gap-2.5 px-4 py-2.5 text-left -outline-offset-2"
        onClick={() => launcher.open(id)}
      >
        <StatusIcon look={REPAIR_STATUS[status]} className="mt-0.5" />
        <span className="min-w-0">
          <span className="block font-medium">{plan.title}</span>
          <span className="text-muted text-xs">
            {REPAIR_STATUS[status].label} · <Ago at={confirmedAt ?? preparedAt} />
            {confirmedBy && ` · ${confirmedBy}`}
          </span>
        </span>
      </button>
      <div className="flex shrink-0 flex-col items-end pr-4 text-xs/5 empty:hidden">
        <UndoLinks repair={repair} />
      </div>
    </li>
  );
}

function AuditPanel({ service }: { service: ServiceRef }): ReactNode {
  const { data, error } = useAudit(service);
  const entries = data?.entries ?? [];
  const activity = (
    <Link to="/activity" search={{ service: serviceKey(service) }} className="link text-xs">
      Open in Activity
    </Link>
  );
  return (
    <Panel title="Audit log" actions={entries.length > 0 && activity}>
      {entries.length === 0 && (
        <PanelNote>
          {error?.message ?? (data ? 'Nobody has acted on this service through Driftline.' : 'Loading…')}
        </PanelNote>
      )}
      <CappedList items={entries} limit={20}>
        {(entry) => (
          <li key={entry.position} className="px-4 py-2.5">
            <p className="flex justify-between gap-4 text-muted text-xs/5">
              <span className="font-medium text-ink">{lookOfAction(entry).label}</span>
              <span className="text-right">
                {entry.actor} · <Ago at={entry.at} />
              </span>
            </p>
            <p className="text-muted">{entry.summary}</p>
            {entry.reason && <q className="block italic">{entry.reason}</q>}
          </li>
        )}
      </CappedList>
    </Panel>
  );
}
