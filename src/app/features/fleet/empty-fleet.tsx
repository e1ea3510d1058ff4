import { FileSearch, FileX, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetView } from '../../../api/views.ts';
import { count } from '../../../core/words.ts';
import { CodeBlock } from '../../components/code-block.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { ScanProgress } from './scan-progress.tsx';

// Not terraform.tfstate: the shell would empty a local state of that name before Terraform read it.
const PULL_AND_SERVE = 'terraform state pull > copy.tfstate\ndriftline serve --state copy.tfstate';

export function EmptyFleet({ fleet: { scan, faults, stateNames } }: { fleet: FleetView }): ReactNode {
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
      </EmptyState>
    );
  }
  if (stateNames.length === 0) {
    return (
      <EmptyState icon={FileSearch} title="No states found">
        <p>Point Driftline at a Terraform or OpenTofu state. If yours is in a remote backend, pull a copy first.</p>
        <CodeBlock code={PULL_AND_SERVE} />
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={FileSearch} title="Nothing here to compare">
      <p>
        Driftline read {count(stateNames.length, 'state')} and found no CDN service that it supports. To see what a
        state holds, run:
      </p>
      <CodeBlock code="driftline inspect terraform.tfstate" />
    </EmptyState>
  );
}
