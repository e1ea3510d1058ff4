import { Moon, Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { CappedList } from '../../components/capped.tsx';
import { Panel } from '../../components/panel.tsx';
import { useFleetPage } from '../../lib/queries.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { PathHoldButton } from './hold-dialogs.tsx';
import { HoldTerms } from './hold-terms.tsx';
import { ReleaseButton } from './release-button.tsx';
import { StandbyButton } from './standby-button.tsx';
import { StandbyTerms } from './standby-terms.tsx';

/** What keeps Driftline quiet about one service. A hold on a problem is shown with its change. */
export function ServiceHolds({ view }: { view: ServiceView }): ReactNode {
  const { report, standby, episodes } = view;
  const namesakes = useFleetPage({ named: report.name, limit: 0 });
  const open = episodes.filter(({ endedAt }) => endedAt === undefined);
  const onChanges = new Set(open.map(({ hold }) => hold));
  const holds = view.holds.filter(({ id }) => !onChanges.has(id));
  const canSetStandby = report.isStandby ? standby !== undefined : report.serving !== 'not-applicable';
  const actions = (
    <div className="flex flex-wrap justify-end gap-2">
      <PathHoldButton
        service={namesakes.data?.found === 1 && !namesakes.isBehind ? report.name : serviceKey(report)}
        disabledBecause={useWhyForbidden(report)}
      />
      {canSetStandby && <StandbyButton view={view} />}
    </div>
  );
  if (holds.length === 0 && !report.isStandby) return actions;
  return (
    <Panel title="Holds" actions={actions}>
      {report.isStandby && (
        <p className="flex gap-2.5 not-last:border-b px-4 py-2.5">
          <Moon className="mt-0.5 text-muted" />
          <span className="min-w-0">
            <span className="block font-medium">Standby: being off is no outage</span>
            <StandbyTerms set={standby} />
          </span>
        </p>
      )}
      {holds.length > 0 && (
        <CappedList items={holds} limit={3}>
          {(hold) => (
            <li key={hold.id} className="flex items-start gap-2.5 px-4 py-2.5">
              <Pause className="mt-0.5 text-accent" />
              <div className="min-w-0 flex-1">
                <p className="wrap-anywhere">
                  <span className="font-medium">{hold.summary}</span>
                  <span className="text-muted"> · covers nothing here now</span>
                </p>
                <HoldTerms hold={hold} />
              </div>
              <ReleaseButton hold={hold} service={report} isQuiet />
            </li>
          )}
        </CappedList>
      )}
    </Panel>
  );
}
