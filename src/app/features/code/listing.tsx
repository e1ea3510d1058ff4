import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../components/button.tsx';

/** Code under a title bar. Long lines scroll, because a wrapped one would misstate the indentation. */
export function Listing({ title, code }: { title: string; code: string }): ReactNode {
  return (
    <figure aria-label={title} className="overflow-clip rounded-lg border">
      <figcaption className="flex items-center justify-between gap-3 border-b py-1.5 pr-1.5 pl-3">
        <span className="wrap-anywhere min-w-0 font-medium">{title}</span>
        <CopyButton text={code} />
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

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  // A page that is served over plain HTTP has no clipboard.
  const copy = useMutation({
    mutationFn: async () => navigator.clipboard.writeText(`${text}\n`),
    networkMode: 'always',
  });
  return (
    <Button className="shrink-0" onClick={() => copy.mutate()} onBlur={copy.reset}>
      {copy.isSuccess ? <Check /> : <Copy />}
      <span aria-live="polite">{copy.isSuccess ? 'Copied' : copy.isError ? 'Not copied: select the text' : label}</span>
    </Button>
  );
}

export function Writing(): ReactNode {
  return <div role="status" aria-label="Loading" className="h-40 rounded-lg bg-line motion-safe:animate-pulse" />;
}
