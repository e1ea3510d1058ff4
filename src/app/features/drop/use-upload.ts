import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { SourcesView } from '../../../api/sources.ts';
import { putFile } from '../../lib/api.ts';

export interface Upload {
  status: 'idle' | 'pending' | 'success' | 'error';
  sentBytes: number;
  error: Error | null;
  sources: SourcesView | undefined;
  send(name: string): void;
}

/** Sends a file as a state. Unmounting stops it. */
export function useUpload(file: File): Upload {
  const client = useQueryClient();
  const [sentBytes, setSentBytes] = useState(0);
  const sending = useRef<AbortController>(undefined);
  useEffect(() => () => sending.current?.abort(), []);
  const { status, error, data, mutate } = useMutation({
    mutationFn: async (name: string) => {
      sending.current = new AbortController();
      const { signal } = sending.current;
      setSentBytes(0);
      await assertReadable(file);
      return putFile(`/states/${encodeURIComponent(name)}`, file, SourcesView, { signal, onProgress: setSentBytes });
    },
    onSettled: () => void client.invalidateQueries(),
  });
  return { status, sentBytes, error, sources: data, send: mutate };
}

/** A request whose file cannot be read fails exactly as if the server were down. */
async function assertReadable(file: File): Promise<void> {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error('The browser cannot read this. It is a folder, or it changed after it was chosen.');
  }
}
