import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, action, children }: Props): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} className="min-w-0">
      <div className="mb-1.5 flex items-baseline justify-between gap-4">
        <h3 id={titleId} className="font-semibold">
          {title}
        </h3>
        {action}
      </div>
      {children}
    </section>
  );
}

export function Framed({ children }: { children: ReactNode }): ReactNode {
  return <div className="overflow-clip rounded-lg border">{children}</div>;
}
