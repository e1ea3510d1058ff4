import { Minus, PencilLine, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../../components/badge.tsx';
import type { Look } from '../../../lib/status.ts';
import type { Link, Node } from './graph.ts';

export const STATUS: Record<Exclude<Node['status'], 'same'>, Look> = {
  missing: { label: 'Missing', tone: 'danger', icon: Minus },
  extra: { label: 'Extra', tone: 'warning', icon: Plus },
  changed: { label: 'Changed', tone: 'warning', icon: PencilLine },
};

export const DASHES: Record<Link['status'], string | undefined> = { same: undefined, missing: '5 5', extra: '0.5 4.5' };

export function Mark({ look }: { look: Look }): ReactNode {
  return (
    <Badge tone={look.tone}>
      <look.icon />
      {look.label}
    </Badge>
  );
}
