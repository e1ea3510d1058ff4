import { z } from 'zod';
import { post } from '../api.ts';
import { queryClient } from '../query-client.ts';
import { notify } from './stores.ts';
import { press } from './triage.ts';

/** Scans what the screen's own button would, or the fleet where there is none. */
export function refresh(): void {
  if (press('refresh')) return;
  notify('Scanning the fleet…');
  void post('/scans', { limit: 0 }, z.unknown())
    .then(
      () => notify('The scan has ended.'),
      (error: Error) => notify(`The refresh failed. ${error.message}`),
    )
    .then(() => queryClient.invalidateQueries());
}
