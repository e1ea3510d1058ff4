import type { ComponentProps, ReactNode } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: ReactNode;
  onChange(value: string): void;
}

export function TextField({ label, onChange, ...props }: Props): ReactNode {
  return (
    <label className="block">
      <span className="mb-1 block font-medium text-xs">{label}</span>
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
