import type { ReactNode } from 'react';
import type { Repair } from '../../../core/repair.ts';
import type { ServiceRef } from '../../../core/report.ts';
import { Ago } from '../../components/ago.tsx';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { isDismissed, isHalted, isUnderWay, REPAIR_STATUS, stepsDone, waitOf } from '../../lib/repair-status.ts';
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

export function RepairsPanel({ repairs }: { repairs: readonly Repair[] }): ReactNode {
  const launcher = useRepairLauncher();
  const confirmed = repairs.filter((repair) => repair.status !== 'prepared' && !isDismissed(repair));
  if (confirmed.length === 0) return null;
  return (
    <Panel title="Repairs">
      <CappedList items={confirmed} limit={5}>
        {({ id, plan, status, confirmedAt, confirmedBy, preparedAt }) => (
          <li key={id}>
            <button
              type="button"
              className="flex w-full gap-2.5 px-4 py-2.5 text-left -outline-offset-2 hover:bg-sunken"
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
          </li>
        )}
      </CappedList>
    </Panel>
  );
}

export function AuditPanel({ service }: { service: ServiceRef }): ReactNode {
  const { data, error } = useAudit(service);
  // The log only grows, so an entry's distance from the oldest identifies it.
  const entries = data?.entries.map((entry, index, all) => ({ ...entry, key: all.length - index })) ?? [];
  return (
    <Panel title="Audit log">
      {entries.length === 0 && (
        <PanelNote>
          {error?.message ?? (data ? 'Nobody has acted on this service through Driftline.' : 'Loading…')}
        </PanelNote>
      )}
      <CappedList items={entries} limit={6}>
        {({ key, at, actor, action, summary, reason }) => (
          <li key={key} className="px-4 py-2.5">
            <p className="flex justify-between gap-4 text-muted text-xs/5">
              <span className="font-medium text-ink first-letter:uppercase">{action.replaceAll('.', ' ')}</span>
              <span className="text-right">
                {actor} · <Ago at={at} />
              </span>
            </p>
            <p className="text-muted">{summary}</p>
            {reason && <q className="block italic">{reason}</q>}
          </li>
        )}
      </CappedList>
    </Panel>
  );
}
