import clsx from 'clsx';
import { type ComponentProps, type ReactNode, useId } from 'react';

const REQUIRED = "after:ml-1.5 after:font-normal after:text-muted after:content-['required'_/_'']";

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: ReactNode;
  /** What is wrong with the value as it stands. */
  objection?: string;
  onChange(value: string): void;
}

export function TextField({ label, objection, onChange, ...props }: Props): ReactNode {
  const objectionId = useId();
  return (
    <div>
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
          aria-invalid={objection ? true : undefined}
          aria-describedby={objection && objectionId}
          onChange={(event) => onChange(event.target.value)}
          {...props}
        />
      </label>
      {objection && (
        <p id={objectionId} role="alert" data-tone="warning" className="mt-1 text-tone text-xs">
          {objection}
        </p>
      )}
    </div>
  );
}
