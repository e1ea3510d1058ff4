import type { ReactNode } from 'react';

/** A sentence from the server, in which backticks mark what is typed. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="wrap-anywhere rounded bg-line/60 px-1 py-0.5 text-ink text-xs">
        {part}
      </code>
    ),
  );
}
