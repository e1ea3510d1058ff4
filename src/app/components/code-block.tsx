import clsx from 'clsx';
import type { ReactNode } from 'react';
import { CopyButton } from './copy-button.tsx';

/** Longer code, such as a whole Akamai rule, scrolls, so that it does not bury what follows. */
const MOST_LINES = 20;

export function CodeBlock({ code }: { code: string }): ReactNode {
  const isLong = code.split('\n').length > MOST_LINES;
  return (
    <div className="flex items-start gap-2 rounded-lg border bg-sunken py-2 pr-2 pl-3 text-left text-ink">
      <pre
        tabIndex={isLong ? 0 : undefined}
        className={clsx(
          'wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-0.5 text-xs/5',
          isLong && 'max-h-72 overflow-y-auto',
        )}
      >
        {code}
      </pre>
      <CopyButton label="Copy" text={() => code} />
    </div>
  );
}
