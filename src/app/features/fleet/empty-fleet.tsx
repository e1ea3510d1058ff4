import { FileSearch, FileX, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetOverview } from '../../../api/fleet.ts';
import { count } from '../../../core/text/words.ts';
import { ButtonLink } from '../../components/button.tsx';
import { CodeBlock } from '../../components/code-block.tsx';
import { DropZone } from '../../components/drop-zone.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { ScanProgress } from './scan-progress.tsx';

export function EmptyFleet({ fleet: { scan, faults, stateNames } }: { fleet: FleetOverview }): ReactNode {
  if (scan.finishedAt === undefined) {
    return (
      <EmptyState icon={LoaderCircle} tone="accent" title="Running the first scan">
        <p>Driftline is reading your states and comparing each service with the CDN. A scan only reads.</p>
        {scan.progress && <ScanProgress {...scan.progress} />}
      </EmptyState>
    );
  }
  if (faults.some(({ scope }) => scope === 'state')) {
    return (
      <EmptyState icon={FileX} title="No service could be checked">
        <p>Put right what is reported above, then press Refresh. Until then, nothing is known about the CDN.</p>
        <DropZone />
      </EmptyState>
    );
  }
  if (stateNames.length === 0) {
    return (
      <EmptyState icon={FileSearch} title="No states found">
        <p>Run this in your Terraform, OpenTofu or Pulumi project to find its states, then restart Driftline.</p>
        <CodeBlock code="driftline init" />
        <DropZone />
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={FileSearch} title="Nothing here to compare">
      <p>
        Driftline read {count(stateNames.length, 'state')} and found no CDN service that it supports, so it knows
        nothing about your CDN. The CDN may be in another state or workspace.
      </p>
      <ButtonLink to="/sources">See what was read</ButtonLink>
      <DropZone />
    </EmptyState>
  );
}
