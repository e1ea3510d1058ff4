import type { ReactNode } from 'react';
import { useRange } from '../lib/use-range.ts';
import { Segmented } from './segmented.tsx';

const PRESETS = [
  { value: 1, label: '1 h' },
  { value: 6, label: '6 h' },
  { value: 24, label: '24 h' },
  { value: 24 * 7, label: '7 d' },
  { value: 24 * 30, label: '30 d' },
];

export function RangePicker(): ReactNode {
  const [hours, setHours] = useRange();
  return <Segmented label="Time range" value={hours} options={PRESETS} onChange={setHours} />;
}
