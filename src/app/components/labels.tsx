import type { ReactNode } from 'react';

const MOST = 3;

/** Environment labels. They are outlined, because a filled badge is a status. */
export function Labels({ labels = [], most = MOST }: { labels?: readonly string[]; most?: number }): ReactNode {
  const rest = labels.slice(most);
  return (
    <>
      {labels.slice(0, most).map((label) => (
        <Chip key={label} text={label} title={label} />
      ))}
      {rest.length > 0 && <Chip text={`+${rest.length}`} title={rest.join(', ')} />}
    </>
  );
}

function Chip({ text, title }: { text: string; title: string }): ReactNode {
  return (
    <span
      title={title}
      className="max-w-28 shrink-0 truncate rounded-full border border-line-strong px-1.5 font-medium text-[0.6875rem]/4 text-muted"
    >
      {text}
    </span>
  );
}
