import type { ReactNode } from 'react';
import type { RepositoryAction } from '../../../api/demo.ts';
import { Button, type ButtonProps } from '../../components/button.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import type { useRepositoryAction } from './api.ts';

interface Props {
  request: number;
  status: string;
  write: ReturnType<typeof useRepositoryAction>;
  variant?: ButtonProps['variant'];
}

/** Merges, then applies. It is one button throughout, so that the keyboard keeps its place. */
export function NextStepButton({ request, status, write, variant }: Props): ReactNode {
  const action: RepositoryAction = status === 'open' ? { action: 'merge', request } : { action: 'apply' };
  const isPressed = write.isPending && JSON.stringify(write.variables) === JSON.stringify(action);
  return (
    <Button
      variant={variant}
      disabled={write.isPending || status === 'applied'}
      disabledBecause={useWhyForbidden()}
      // The second half of a double click on Merge was not meant for the apply.
      onClick={({ detail }) => detail < 2 && write.mutate(action)}
    >
      {isPressed && <Spinner />}
      {status === 'open' ? `Merge #${request}` : status === 'merged' ? 'Run terraform apply' : 'Applied'}
    </Button>
  );
}
