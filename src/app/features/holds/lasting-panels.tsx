// The two ways to keep Driftline quiet that have no end.

import type { ReactNode } from 'react';
import type { HoldsView } from '../../../api/holds.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { count } from '../../../core/text/words.ts';
import { Badge } from '../../components/badge.tsx';
import { CappedList } from '../../components/capped.tsx';
import { FieldPath } from '../../components/diff/diff-table.tsx';
import { CodeLink } from '../../components/host-link.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { StandbyTerms } from './standby-terms.tsx';

export function StandbyServices({ services }: { services: HoldsView['standby'] }): ReactNode {
  return (
    <Panel title="Standby" summary="Services that may be off">
      {services.length === 0 && <PanelNote>None. A service can be made standby on its own page.</PanelNote>}
      <CappedList items={services} limit={8}>
        {(service) => (
          <li key={serviceKey(service)} data-triage className="triage-row px-4 py-2.5">
            <ServiceLink service={service} />
            <p>
              <StandbyTerms set={service.set} />
            </p>
          </li>
        )}
      </CappedList>
    </Panel>
  );
}

export function IgnoredPaths({ services }: { services: HoldsView['ignored'] }): ReactNode {
  const rows = services.flatMap((service) =>
    service.paths.map((ignore, index) => ({ ...ignore, service, key: `${serviceKey(service)} ${index}` })),
  );
  return (
    <Panel title="Ignored" summary="Paths that something else owns">
      {rows.length === 0 && (
        <PanelNote>
          None. They come from the configuration, Terraform’s ignore_changes or Pulumi’s ignoreChanges.
        </PanelNote>
      )}
      <CappedList items={rows} limit={8}>
        {({ key, service, path, reason, location, differenceCount }) => (
          <li key={key} data-triage className="triage-row flex items-start justify-between gap-4 px-4 py-2.5">
            <div className="min-w-0">
              <ServiceLink service={service} />
              <FieldPath path={path} />
              <p className="text-muted">{reason}</p>
              <CodeLink location={location} />
            </div>
            {differenceCount > 0 && <Badge>{count(differenceCount, 'change')} ignored</Badge>}
          </li>
        )}
      </CappedList>
    </Panel>
  );
}
