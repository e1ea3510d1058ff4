import type { ReactNode } from 'react';

/** A few words over the foot of the page. It is there while empty too, so that a screen reader hears it fill. */
export function Toast({ role, children }: { role?: 'alert'; children: ReactNode }): ReactNode {
  return (
    <span
      role={role}
      aria-live={role ? undefined : 'polite'}
      className="pointer-events-none fixed inset-x-3 bottom-20 z-50 flex justify-center"
    >
      {children && <span className="rounded-lg bg-ink px-3.5 py-2 font-medium text-page shadow-float">{children}</span>}
    </span>
  );
}
