import { type UseMutationOptions, type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useCallback, useRef } from 'react';

const DOUBLE_CLICK_MS = 500;

/**
 * `useMutation` for what must happen once. `isPending` reaches a button too late to stop a double click, and a quick
 * server answers between its halves, so a repeat is dropped here.
 */
export function useWrite<Answer, Request = void>(
  options: UseMutationOptions<Answer, Error, Request>,
): UseMutationResult<Answer, Error, Request> {
  const mutation = useMutation(options);
  const { mutateAsync, reset: resetMutation } = mutation;
  const latest = useRef<{ body: string; at: number; isAnswered: boolean }>(undefined);

  const mutate = useCallback(
    (...[request, then]: Parameters<typeof mutateAsync>): void => {
      const [earlier, sent] = [
        latest.current,
        { body: JSON.stringify(request), at: performance.now(), isAnswered: false },
      ];
      if (earlier && (!earlier.isAnswered || (earlier.body === sent.body && sent.at - earlier.at < DOUBLE_CLICK_MS)))
        return;
      latest.current = sent;
      mutateAsync(request as Request, then).then(
        () => {
          sent.isAnswered = true;
        },
        () => {
          // The mutation has the error, and the request may be tried again at once.
          if (latest.current === sent) latest.current = undefined;
        },
      );
    },
    [mutateAsync],
  );
  const reset = useCallback(() => {
    latest.current = undefined;
    resetMutation();
  }, [resetMutation]);
  return { ...mutation, mutate, reset };
}
