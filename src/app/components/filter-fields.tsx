import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { fromDateTimeField, toDateTimeField } from '../lib/format.ts';

export type Option = readonly [value: string, label: string];

interface SelectProps {
  label: string;
  /** The words for no choice, where there need not be one. */
  all?: string;
  value: string | undefined;
  options: readonly Option[];
  onChange(value: string | undefined): void;
}

export function Select({ label, all, value = '', options, onChange }: SelectProps): ReactNode {
  const isListed = value === '' || options.some(([option]) => option === value);
  return (
    <div className="relative min-w-0 flex-1 basis-36 sm:max-w-48">
      <select
        aria-label={label}
        className={clsx(
          'input appearance-none truncate pr-7',
          all && value !== '' && 'border-accent font-medium text-accent',
        )}
        value={value}
        onChange={({ target }) => onChange(target.value || undefined)}
      >
        {all && <option value="">{all}</option>}
        {!isListed && <option>{value}</option>}
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute inset-y-0 right-2 my-auto size-3.5 text-muted" />
    </div>
  );
}

export function Moment({
  label,
  at,
  onChange,
}: {
  label: string;
  at?: number;
  onChange(at?: number): void;
}): ReactNode {
  return (
    <label className="flex items-center gap-2 text-muted max-sm:w-full">
      <span className="shrink-0 max-sm:w-9">{label}</span>
      <input
        key={at}
        type="datetime-local"
        step={1}
        className="input text-ink"
        defaultValue={at === undefined ? '' : toDateTimeField(at)}
        // Half a date is no filter, so it counts only once the field is left.
        onBlur={({ target }) => {
          if (target.value !== target.defaultValue) onChange(fromDateTimeField(target.value) || undefined);
        }}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      />
    </label>
  );
}
