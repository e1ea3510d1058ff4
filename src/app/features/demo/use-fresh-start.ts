import { useQueryClient } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { useEffect, useRef } from 'react';
import { usePlace } from './place.ts';

/** After a reset, made in this tab or another, lets go of all that the page knows of the run before. */
export function useFreshStart(run: string | undefined): void {
  const client = useQueryClient();
  const navigate = useNavigate();
  const known = useRef(run);
  useEffect(() => {
    if (known.current !== undefined && known.current !== run) {
      usePlace.setState({ incident: undefined });
      // The address may name a repair or a moment that is gone, and some answers are otherwise kept for good.
      void navigate({ to: '/', search: {} }).then(() => {
        client.removeQueries({ type: 'inactive' });
        return client.invalidateQueries();
      });
    }
    known.current = run;
  }, [run, client, navigate]);
}
