import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const REQUIRED = "after:ml-1.5 after:font-normal after:text-muted after:content-['required'_/_'']";

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: ReactNode;
  onChange(value: string): void;
}

export function TextField({ label, onChange, ...props }: Props): ReactNode {
  return (
    <label className="block">
      <span
        // Drawn, not written: assistive technology hears it from the field itself.
        className={clsx('mb-1 block font-medium text-xs', props.required && REQUIRED)}
      >
        {label}
      </span>
      <input
        className="input"
        autoComplete="off"
        autoCapitalize="off"
        maxLength={2000}
        onChange={(event) => onChange(event.target.value)}
        {...props}
      />
    </label>
  );
}
