import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';

export function FindBox({ value, onChange }: { value: string; onChange(value: string): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);

  // Uncontrolled, because the URL follows a keystroke a moment late.
  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = value;
  }, [value]);

  return (
    <div className="relative w-full sm:w-60">
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label="Find in routing"
        placeholder="Name, host or path"
        className="input pl-8"
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}
