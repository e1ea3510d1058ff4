import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';

export function CodeBlock({ code }: { code: string }): ReactNode {
  const copy = useMutation({ mutationFn: async () => navigator.clipboard.writeText(code) });
  return (
    <div className="flex items-start gap-2 rounded-lg border bg-sunken py-1.5 pr-1.5 pl-3 text-left text-ink">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1 text-xs/5">{code}</pre>
      <button
        type="button"
        aria-label={copy.isSuccess ? 'Copied' : 'Copy'}
        className="rounded-md p-1.5 text-muted hover:bg-line"
        onClick={() => copy.mutate()}
        onBlur={copy.reset}
      >
        {copy.isSuccess ? <Check /> : <Copy />}
      </button>
    </div>
  );
}
