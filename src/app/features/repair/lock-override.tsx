import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Callout } from '../../components/callout.tsx';
import { Checkbox } from '../../components/checkbox.tsx';

interface Props {
  lock: string;
  isChecked: boolean;
  onChange(isChecked: boolean): void;
}

export function LockOverride({ lock, isChecked, onChange }: Props): ReactNode {
  return (
    <Callout role="alert" tone="warning" icon={Lock} title="State is locked, so an apply may be under way">
      <p>{lock}</p>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input. */}
      <label className="mt-1.5 flex w-fit items-center gap-2 font-medium">
        <Checkbox checked={isChecked} onChange={onChange} />
        Override the lock
      </label>
    </Callout>
  );
}
