import { ArrowUp, Check, ListTodo, Pencil, PowerOff, RefreshCw, Undo2, Wrench } from 'lucide-react';
import type { ServiceEvent } from '../../core/episode/event.ts';
import type { Look } from './status.ts';

export const MARKS: Record<ServiceEvent['kind'] | 'repair', Look> = {
  activation: { label: 'Activation', tone: 'neutral', icon: ArrowUp },
  rollback: { label: 'Rollback', tone: 'warning', icon: Undo2 },
  deactivation: { label: 'Deactivation', tone: 'danger', icon: PowerOff },
  edit: { label: 'Edit', tone: 'neutral', icon: Pencil },
  contents: { label: 'Items and entries', tone: 'neutral', icon: ListTodo },
  apply: { label: 'Apply', tone: 'good', icon: Check },
  refresh: { label: 'Refresh', tone: 'caution', icon: RefreshCw },
  repair: { label: 'Repair', tone: 'accent', icon: Wrench },
};
