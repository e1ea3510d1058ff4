import type { ComponentProps, ReactNode } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'onChange' | 'type' | 'className'> {
  onChange(isChecked: boolean): void;
}

export function Checkbox({ onChange, ...props }: Props): ReactNode {
  return (
    <input
      type="checkbox"
      className="size-4 shrink-0 cursor-pointer accent-accent-solid"
      onChange={(event) => onChange(event.target.checked)}
      {...props}
    />
  );
}
