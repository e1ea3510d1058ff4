import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';

interface Props {
  label: string;
  placeholder: string;
  value: string;
  onChange(value: string): void;
  /** Enter or the down arrow, to move on to what was found. */
  onLeave?(): void;
}

export function SearchBox({ label, placeholder, value, onChange, onLeave }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);

  // The URL follows a keystroke a moment late. A controlled input would lose keys and its caret in that moment.
  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = value;
  }, [value]);

  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent): void => {
      const isBusy = event.target instanceof Element && event.target.closest('input, textarea, select, [role=dialog]');
      if (event.key !== '/' || isBusy) return;
      event.preventDefault();
      input.current?.focus();
    };
    document.addEventListener('keydown', focusOnSlash);
    return () => document.removeEventListener('keydown', focusOnSlash);
  }, []);

  return (
    <div className="relative w-full sm:w-72">
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={placeholder}
        className="peer input pl-8"
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          if (!onLeave || event.nativeEvent.isComposing || !['Enter', 'ArrowDown'].includes(event.key)) return;
          event.preventDefault();
          onLeave();
        }}
      />
      <kbd
        aria-hidden
        className="pointer-events-none absolute top-1.75 right-2 hidden rounded border px-1 text-muted text-xs sm:peer-placeholder-shown:block"
      >
        /
      </kbd>
    </div>
  );
}
