import { CircleHelp, CircleX, Lock, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourcesView } from '../../../api/sources.ts';
import type { WriteAccessView } from '../../../api/write-access.ts';
import { count } from '../../../core/text/words.ts';
import { Badge } from '../../components/badge.tsx';
import { Callout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { formatDuration } from '../../lib/format.ts';
import type { Look } from '../../lib/status.ts';
import { type Test, useWriteAccess } from './api.ts';
import { Checks, checksFor } from './test-results.tsx';

interface Props {
  connections: SourcesView['connections'];
  test: Test | undefined;
}

const ACCESS = {
  off: { label: 'Read-only', tone: 'neutral', icon: Lock },
  blocked: { label: 'Cannot repair', tone: 'warning', icon: TriangleAlert },
  unchecked: { label: 'Write access unknown', tone: 'neutral', icon: CircleHelp },
  allowed: { label: 'Repairs allowed', tone: 'accent', icon: Wrench },
} satisfies Record<string, Look>;

export function ConnectionsPanel({ connections, test }: Props): ReactNode {
  const blocked = useWriteAccess().data?.blocked;
  const faultyFirst = connections.toSorted((a, b) => Number(Boolean(b.fault)) - Number(Boolean(a.fault)));
  return (
    <Panel title="Connections" summary="CDN accounts">
      {connections.length === 0 && <PanelNote>None yet, so no CDN can be read.</PanelNote>}
      <CappedList items={faultyFirst} limit={8}>
        {(connection) => <ConnectionRow key={connection.name} connection={connection} blocked={blocked} test={test} />}
      </CappedList>
    </Panel>
  );
}

interface RowProps {
  connection: SourcesView['connections'][number];
  /** Absent until the CDNs have been asked. */
  blocked: WriteAccessView['blocked'] | undefined;
  test: Test | undefined;
}

function ConnectionRow({ connection, blocked, test }: RowProps): ReactNode {
  const { name, label, serviceCount, intervalMs, readOnlyReason, fault } = connection;
  const blocker = blocked?.find((one) => one.connection === name)?.reason;
  const access = ACCESS[readOnlyReason ? 'off' : blocker ? 'blocked' : fault || !blocked ? 'unchecked' : 'allowed'];
  const checks = checksFor(test, 'connection', name);
  const isBlockerListed = blocker && checks.some(({ message }) => message.includes(blocker));
  return (
    <li className="space-y-2 px-4 py-3">
      <div>
        <div className="flex items-start justify-between gap-2">
          <h3 className="wrap-anywhere font-semibold">{name}</h3>
          <Badge tone={access.tone}>
            <access.icon />
            {access.label}
          </Badge>
        </div>
        <p className="text-muted text-xs">
          {label !== name && `${label} · `}
          {count(serviceCount, 'service')} · scanned every {formatDuration(intervalMs)}
        </p>
      </div>
      {fault && (
        <Callout tone="danger" icon={CircleX}>
          {fault}
        </Callout>
      )}
      {readOnlyReason && readOnlyReason !== fault && <p className="text-muted">{readOnlyReason}</p>}
      {blocker && !isBlockerListed && <p className="text-muted">{blocker}</p>}
      <Checks checks={checks} />
    </li>
  );
}
