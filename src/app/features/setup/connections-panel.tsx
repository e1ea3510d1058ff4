import { CircleX, Lock, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourcesView } from '../../../api/sources.ts';
import { count } from '../../../core/words.ts';
import { Badge } from '../../components/badge.tsx';
import { Callout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { formatDuration } from '../../lib/format.ts';
import type { Test } from './api.ts';
import { Checks, checksFor } from './test-results.tsx';

interface Props {
  connections: SourcesView['connections'];
  test: Test | undefined;
}

export function ConnectionsPanel({ connections, test }: Props): ReactNode {
  const faultyFirst = connections.toSorted((a, b) => Number(Boolean(b.fault)) - Number(Boolean(a.fault)));
  return (
    <Panel title="Connections" summary="CDN accounts">
      {connections.length === 0 && <PanelNote>None yet, so no CDN can be read.</PanelNote>}
      <CappedList items={faultyFirst} limit={8}>
        {({ name, label, serviceCount, intervalMs, readOnlyReason, fault }) => (
          <li key={name} className="space-y-2 px-4 py-3">
            <div>
              <div className="flex items-start justify-between gap-2">
                <h3 className="wrap-anywhere font-semibold">{name}</h3>
                <Badge tone={readOnlyReason ? 'neutral' : 'accent'}>
                  {readOnlyReason ? <Lock /> : <Wrench />}
                  {readOnlyReason ? 'Read-only' : 'Repairs allowed'}
                </Badge>
              </div>
              <p className="text-muted text-xs">
                {label !== name && `${label} · `}
                {count(serviceCount, 'service')} · every {formatDuration(intervalMs)}
              </p>
            </div>
            {fault && (
              <Callout tone="danger" icon={CircleX}>
                {fault}
              </Callout>
            )}
            {readOnlyReason && readOnlyReason !== fault && <p className="text-muted">{readOnlyReason}</p>}
            <Checks checks={checksFor(test, 'connection', name)} />
          </li>
        )}
      </CappedList>
    </Panel>
  );
}
