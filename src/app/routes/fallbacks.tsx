import { type ErrorComponentProps, Link } from '@tanstack/react-router';
import { CircleX, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../components/button.tsx';
import { CodeBlock } from '../components/code-block.tsx';
import { EmptyState } from '../components/empty-state.tsx';

export function NotFoundRoute(): ReactNode {
  return (
    <EmptyState icon={SearchX} title="There is no such page">
      <Link to="/" className="link">
        Go to the fleet
      </Link>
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
