import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { ServiceRef } from '../../core/diff/report.ts';

interface Props {
  service: ServiceRef & { name?: string };
  className?: string;
  /** In place of its name. */
  children?: ReactNode;
}

export function ServiceLink({ service: { provider, id, name }, className, children = name }: Props): ReactNode {
  return (
    <Link to="/services/$provider/$id" params={{ provider, id }} className={clsx('link wrap-anywhere', className)}>
      {children}
    </Link>
  );
}
