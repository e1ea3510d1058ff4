import type { ReactNode } from 'react';
import { CopyButton } from './copy-button.tsx';

/** Code under a title bar. Long lines scroll, because a wrapped one would misstate the indentation. */
export function Listing({ title, code, action }: { title: string; code: string; action?: ReactNode }): ReactNode {
  return (
    <figure aria-label={title} className="overflow-clip rounded-lg border">
      <figcaption className="flex flex-wrap items-center justify-end gap-x-2 gap-y-1 border-b py-1.5 pr-1.5 pl-3">
        <span className="wrap-anywhere min-w-0 flex-auto font-medium">{title}</span>
        <span className="flex gap-2">
          {action}
          <CopyButton label="Copy" text={() => `${code}\n`}>
            Copy
          </CopyButton>
        </span>
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it. */}
      <pre tabIndex={0} className="overflow-x-auto bg-sunken px-3 py-2.5 text-xs/5 -outline-offset-2">
        {code.split(/(^ *(?:#|\/\/) .*$)/m).map((part, index) => (
          <span key={index} className={index % 2 === 1 ? 'text-muted' : undefined}>
            {part}
          </span>
        ))}
      </pre>
    </figure>
  );
}

export function Writing(): ReactNode {
  return <div role="status" aria-label="Loading" className="h-40 rounded-lg bg-line motion-safe:animate-pulse" />;
}
