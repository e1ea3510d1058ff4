import { Braces, FileCode } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { Address, CopyAddress } from '../../components/address.tsx';
import { Capped } from '../../components/capped.tsx';
import { useLinkTarget } from './links.tsx';

interface Props<Resource> {
  resources: readonly Resource[];
  children(resource: Resource): ReactNode;
}

/** Gives each resource a heading that says where to find it. */
export function ResourceDiffs<Resource extends ResourceReport>({ resources, children }: Props<Resource>): ReactNode {
  const target = useLinkTarget();
  return (
    <Capped items={resources} limit={20} reveal={resources.findIndex(({ key }) => key === target?.resource)}>
      {(shown) =>
        shown.map((resource) => (
          <div key={resource.key} className="not-first-of-type:border-t">
            <div className="flex flex-wrap justify-between gap-x-4 border-b px-4 py-2">
              <div className="flex min-w-0 items-start gap-1">
                <h3 className="flex min-w-0 gap-2 font-medium">
                  <Braces className="mt-0.75 size-3.5 text-muted" />
                  <Address address={resource.address} />
                </h3>
                <CopyAddress address={resource.address} />
              </div>
              {resource.sourcePosition && (
                <p className="flex min-w-0 gap-2 text-muted">
                  <FileCode className="mt-0.75 size-3.5" />
                  <span className="sr-only">Declared at</span>
                  <code className="wrap-anywhere text-xs/5">{resource.sourcePosition}</code>
                </p>
              )}
            </div>
            {children(resource)}
          </div>
        ))
      }
    </Capped>
  );
}
