import { Link } from '@tanstack/react-router';
import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const SHAPE =
  'inline-flex min-h-8 items-center justify-center gap-1.5 rounded-md border px-3 py-1 font-medium [&>svg]:size-3.5';

const VARIANTS = {
  primary: 'border-transparent bg-accent-solid text-white hover:brightness-110',
  danger: 'border-transparent bg-danger-solid text-white hover:brightness-110',
  secondary: 'border-line-strong bg-surface text-ink hover:bg-sunken',
};

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
}

/** A disabled button keeps its place in the tab order, so that it neither drops the focus nor hides its reason. */
export function Button({ variant = 'secondary', disabled, className, onClick, ...props }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-disabled={disabled}
      onClick={disabled ? (event) => event.preventDefault() : onClick}
      className={clsx(
        SHAPE,
        disabled ? 'cursor-not-allowed bg-sunken text-muted' : ['shadow-card', VARIANTS[variant]],
        className,
      )}
      {...props}
    />
  );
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
