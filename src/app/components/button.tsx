import { Link } from '@tanstack/react-router';
import clsx from 'clsx';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { Hint } from './hint.tsx';

const SHAPE =
  'inline-flex min-h-8 items-center justify-center gap-1.5 rounded-md border px-3 py-1 font-medium [&>svg]:size-3.5';

const VARIANTS = {
  primary: 'border-transparent bg-accent-solid text-white hover:brightness-110',
  danger: 'border-transparent bg-danger-solid text-white hover:brightness-110',
  secondary: 'border-line-strong bg-surface text-ink hover:bg-sunken',
};

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  /** Disables it, and says why on hover, focus and touch. */
  disabledBecause?: string;
}

export function Button({ variant = 'secondary', className, ...props }: ButtonProps): ReactNode {
  const look =
    props.disabled || props.disabledBecause
      ? 'cursor-not-allowed bg-sunken text-muted'
      : ['shadow-card', VARIANTS[variant]];
  return <BareButton className={clsx(SHAPE, look, className)} {...props} />;
}

/** For a dense row, where a whole button would shout. */
export function QuietButton({ className, ...props }: Omit<ButtonProps, 'variant'>): ReactNode {
  const look =
    props.disabled || props.disabledBecause ? 'min-h-6 cursor-not-allowed rounded-sm font-medium text-muted' : 'link';
  return <BareButton className={clsx(look, className)} {...props} />;
}

/** A disabled button keeps its place in the tab order, so that it neither drops the focus nor hides its reason. */
export function BareButton({ disabled, disabledBecause, onClick, ...props }: Omit<ButtonProps, 'variant'>): ReactNode {
  const isDisabled = disabledBecause ? true : disabled;
  const press = (event: MouseEvent<HTMLButtonElement>): void => {
    // The second half of a double click was aimed at whatever opened the form.
    if (isDisabled || (props.type === 'submit' && event.detail > 1)) event.preventDefault();
    else onClick?.(event);
  };
  const description = disabledBecause ?? props['aria-description'];
  const button = (
    <button type="button" aria-disabled={isDisabled} onClick={press} {...props} aria-description={description} />
  );
  return disabledBecause ? <Hint content={disabledBecause}>{button}</Hint> : button;
}

interface ButtonLinkProps extends Pick<ButtonProps, 'variant' | 'children'> {
  to: '/' | '/sources' | '/review';
}

export function ButtonLink({ to, variant = 'secondary', children }: ButtonLinkProps): ReactNode {
  return (
    <Link to={to} className={clsx(SHAPE, 'shadow-card', VARIANTS[variant])}>
      {children}
    </Link>
  );
}
