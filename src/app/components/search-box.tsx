import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useSingleKeys } from '../lib/keys/stores.ts';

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
  const typed = useRef<string[]>([]);
  const { areOn } = useSingleKeys();

  // The URL follows a keystroke a moment late. A controlled input would lose keys and its caret in that moment.
  // So only a value that was not typed here, as from the palette or a link, is written into the box.
  useEffect(() => {
    const echoed = typed.current.lastIndexOf(value);
    typed.current = echoed < 0 ? [] : typed.current.slice(echoed + 1);
    if (echoed < 0 && input.current) input.current.value = value;
  }, [value]);

  return (
    <div className="relative w-full sm:w-72">
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts={areOn ? '/' : undefined}
        placeholder={placeholder}
        className="peer input pl-8"
        onChange={({ target }) => {
          typed.current.push(target.value);
          onChange(target.value);
        }}
        onKeyDown={(event) => {
          if (!onLeave || event.nativeEvent.isComposing || !['Enter', 'ArrowDown'].includes(event.key)) return;
          event.preventDefault();
          onLeave();
        }}
      />
      {areOn && (
        <kbd
          aria-hidden
          className="pointer-events-none absolute top-1.75 right-2 hidden rounded border px-1 text-muted text-xs sm:peer-placeholder-shown:block"
        >
          /
        </kbd>
      )}
    </div>
  );
}
