import { Braces } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResourceReport } from '../../../core/report.ts';

export function ResourceDiff({ resource, children }: { resource: ResourceReport; children: ReactNode }): ReactNode {
  return (
    <div className="not-first-of-type:border-t">
      <h3 className="flex gap-2 border-b px-4 py-2">
        <Braces className="mt-0.75 size-3.5 text-muted" />
        <code className="wrap-anywhere font-medium text-xs/5">{resource.address}</code>
      </h3>
      {children}
    </div>
  );
}
