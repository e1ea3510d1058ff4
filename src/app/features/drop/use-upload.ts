import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { z } from 'zod';
import { putFile } from '../../lib/api.ts';
import { useWrite } from '../../lib/use-write.ts';

export interface Upload<T> {
  status: 'idle' | 'pending' | 'success' | 'error';
  sentBytes: number;
  error: Error | null;
  answer: T | undefined;
  /** The name that it was last sent to. */
  sentName: string | undefined;
  send(target: { name: string; isForced?: boolean }): void;
}

/** Sends a file to a name under `route`. Unmounting stops it. */
export function useUpload<T>(file: File, route: string, schema: z.ZodType<T>): Upload<T> {
  const client = useQueryClient();
  const [sentBytes, setSentBytes] = useState(0);
  const sending = useRef<AbortController>(undefined);
  useEffect(() => () => sending.current?.abort(), []);
  const { status, error, data, variables, mutate } = useWrite({
    mutationFn: async ({ name, isForced }: Parameters<Upload<T>['send']>[0]) => {
      sending.current = new AbortController();
      const { signal } = sending.current;
      setSentBytes(0);
      await assertReadable(file);
      const path = `${route}/${encodeURIComponent(name)}${isForced ? '?force=true' : ''}`;
      return putFile(path, file, schema, { signal, onProgress: setSentBytes });
    },
    onSettled: () => void client.invalidateQueries(),
  });
  return { status, sentBytes, error, answer: data, sentName: variables?.name, send: mutate };
}

/** A request whose file cannot be read fails exactly as if the server were down. */
async function assertReadable(file: File): Promise<void> {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error('The browser cannot read this. It is a folder, or it changed after it was chosen.');
  }
}
