import { Fragment, type ReactNode } from 'react';

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

export function KeyCaps({ keys }: { keys: string }): ReactNode {
  return (
    <span className="inline-flex shrink-0 items-center gap-1 text-muted text-xs">
      {keys.split(' ').map((press, index) => (
        <Fragment key={press}>
          {index > 0 && ' then '}
          <kbd className="min-w-5 whitespace-nowrap rounded border border-line-strong bg-surface px-1 text-center font-medium font-sans text-[11px]/4.5">
            {press.replace('$mod', IS_APPLE ? '⌘' : 'Ctrl').replace(/\+(?=.)/g, ' ')}
          </kbd>
        </Fragment>
      ))}
    </span>
  );
}
