import type { ReactNode } from 'react';
import { splitAtCode } from '../../core/text/markdown.ts';

/** A sentence from the server, in which backticks mark what is typed. */
export function Prose({ text }: { text: string }): ReactNode {
  return splitAtCode(text).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="wrap-anywhere inline-block rounded bg-line/60 px-1 py-0.5 text-ink text-xs">
        {part}
      </code>
    ),
  );
}
