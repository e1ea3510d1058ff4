import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { Check, Copy, type LucideIcon, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { SECOND } from '../../core/time/clock.ts';
import { Button } from './button.tsx';

interface Props {
  label: string;
  /** Called on a click, since some texts take work to write. */
  text(): string;
  icon?: LucideIcon;
  /** The name by which a key presses it. */
  shortcut?: string;
  /** Words beside the icon, which make it a full button. */
  children?: string;
}

export function CopyButton({ label, text, icon = Copy, shortcut, children }: Props): ReactNode {
  const { mutate, reset, isSuccess, isError } = useMutation({
    mutationFn: async () => navigator.clipboard.writeText(text()),
    networkMode: 'always',
  });
  useEffect(() => {
    if (!isSuccess) return;
    const timer = setTimeout(reset, 2 * SECOND);
    return () => clearTimeout(timer);
  }, [isSuccess, reset]);
  const Icon = isSuccess ? Check : isError ? X : icon;
  const shared = {
    'aria-label': isSuccess ? 'Copied' : label,
    'data-shortcut': shortcut,
    title: label,
    onClick: () => mutate(),
    onBlur: reset,
  };
  return (
    <span className="relative inline-flex shrink-0">
      {children ? (
        <Button {...shared}>
          <Icon />
          {children}
        </Button>
      ) : (
        <button type="button" className="rounded-md p-1.25 text-muted hover:bg-line hover:text-ink" {...shared}>
          <Icon className="size-3.5" />
        </button>
      )}
      <span
        aria-live="polite"
        className={clsx(
          'font-normal font-sans text-xs',
          isError
            ? 'absolute top-full right-0 z-20 mt-1 w-44 rounded-md border bg-surface px-2 py-1 text-ink shadow-float'
            : 'sr-only',
        )}
      >
        {isSuccess && 'Copied'}
        {isError && 'Not copied. The browser needs https or localhost, and its permission.'}
      </span>
    </span>
  );
}
