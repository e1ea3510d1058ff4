import { type ErrorComponentProps, useLocation } from '@tanstack/react-router';
import { CircleX, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, ButtonLink } from '../components/button.tsx';
import { CodeBlock } from '../components/code-block.tsx';
import { EmptyState } from '../components/empty-state.tsx';

export function NotFoundRoute(): ReactNode {
  const path = useLocation({ select: ({ pathname }) => pathname });
  return (
    <EmptyState icon={SearchX} title="There is no such page">
      <p>
        Nothing is at <code className="wrap-anywhere text-ink text-xs">{path}</code>. If the link was pasted, part of it
        may be missing.
      </p>
      <ButtonLink to="/" variant="primary">
        Go to the fleet
      </ButtonLink>
    </EmptyState>
  );
}

export function CrashRoute({ error }: ErrorComponentProps): ReactNode {
  return (
    <EmptyState icon={CircleX} tone="danger" title="This page could not be shown">
      <p>Scans and repairs run on the server and are not affected.</p>
      <CodeBlock code={String(error)} />
      <Button onClick={() => location.reload()}>Reload</Button>
    </EmptyState>
  );
}
