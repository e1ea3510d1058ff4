import type { ReactNode } from 'react';
import type { CodeLocation } from '../../core/code/code.ts';
import { useSession } from '../lib/queries.ts';

interface Props {
  url: string | undefined;
  className?: string;
  children: ReactNode;
}

/** Opens a page of the repository's host in a new tab. The demo's host is simulated, and has no pages. */
export function HostLink({ url, className, children }: Props): ReactNode {
  const isDemo = useSession().data?.isDemo;
  if (isDemo || !url || !/^https?:\/\//i.test(url)) return <span className={className}>{children}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer" className={className}>
      <span className="underline decoration-line-strong underline-offset-2 hover:decoration-current">{children}</span>
      <span className="sr-only"> (opens in a new tab)</span>
    </a>
  );
}

/** Where a value is written. */
export function CodeLink({ location }: { location: CodeLocation | undefined }): ReactNode {
  if (!location) return null;
  return (
    <HostLink url={location.url} className="wrap-anywhere inline-block font-mono font-normal text-muted text-xs/6">
      {location.file}:{location.line}
    </HostLink>
  );
}
