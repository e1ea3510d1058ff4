import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useId } from 'react';

interface Props<T> {
  label: string;
  value: T;
  /** An option with an icon shows only that. */
  options: readonly { value: T; label: string; icon?: LucideIcon }[];
  onChange(value: T): void;
}

export function Segmented<T>({ label, value, options, onChange }: Props<T>): ReactNode {
  const name = useId();
  return (
    <fieldset aria-label={label} className="flex shrink-0 rounded-lg bg-line/60 p-0.5">
      {options.map((option) => (
        <label
          key={option.label}
          title={option.icon && option.label}
          className="relative flex h-6 items-center rounded-md px-2 font-medium text-muted text-xs outline-accent hover:text-ink has-checked:bg-raised has-checked:text-ink has-checked:shadow-card has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            aria-label={option.label}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 cursor-pointer appearance-none outline-none"
          />
          {option.icon ? <option.icon className="size-3.5" /> : option.label}
        </label>
      ))}
    </fieldset>
  );
}
