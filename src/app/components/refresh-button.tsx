import { useMutation, useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { z } from 'zod';
import type { ScanRequest } from '../../api/requests.ts';
import { post } from '../lib/api.ts';
import { Button } from './button.tsx';

/** Scans one service, or the fleet when none is given. */
export function RefreshButton({ service }: Pick<ScanRequest, 'service'>): ReactNode {
  const client = useQueryClient();
  const scan = useMutation({
    mutationFn: () => post('/scans', { service, limit: 0 }, z.unknown()),
    onSettled: () => client.invalidateQueries(),
  });
  return (
    <>
      <Button data-shortcut="refresh" disabled={scan.isPending} onClick={() => scan.mutate()}>
        <RefreshCw className={clsx(scan.isPending && 'motion-safe:animate-spin')} />
        Refresh
      </Button>
      {scan.error && (
        <p role="alert" data-tone="danger" className="max-w-64 text-tone text-xs">
          The last refresh failed. {scan.error.message}
        </p>
      )}
    </>
  );
}
