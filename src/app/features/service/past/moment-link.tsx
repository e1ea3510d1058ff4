import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { formatSecond } from '../../../lib/format.ts';
import { PRESENT } from './use-past.ts';

export function MomentLink({ at, children = formatSecond(at) }: { at: number; children?: ReactNode }): ReactNode {
  return (
    <Link to="." search={(search) => ({ ...search, ...PRESENT, at })} resetScroll={false} className="link">
      {children}
    </Link>
  );
}
