import type { ReactNode } from 'react';
import { CopyButton } from './copy-button.tsx';

export function CodeBlock({ code }: { code: string }): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-lg border bg-sunken py-2 pr-2 pl-3 text-left text-ink">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-0.5 text-xs/5">{code}</pre>
      <CopyButton label="Copy" text={() => code} />
    </div>
  );
}
