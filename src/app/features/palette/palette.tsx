import { Command } from 'cmdk';
import { Search, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { KeyCaps } from '../../components/key-caps.tsx';
import { Modal } from '../../components/modal.tsx';
import { closeOverlay, useSingleKeys } from '../../lib/keys/stores.ts';
import { type Entry, useEntries } from './use-entries.tsx';

export function Palette(): ReactNode {
  const [query, setQuery] = useState('');
  const { groups, isBehind, error } = useEntries(query);
  const choices = groups.flatMap(([, entries]) => entries).filter(({ run }) => run);
  const [moved, setMoved] = useState<{ query: string; id: string }>();
  const selected = choices.find(({ id }) => moved?.query === query && moved.id === id) ?? choices[0];
  // It runs once the focus is back on the page, so that a dialog that it opens has somewhere to return to.
  const chosen = useRef<Entry>(undefined);
  const choose = (entry: Entry): void => {
    chosen.current = entry;
    closeOverlay();
  };
  // Enter may come before the server has answered for the last letters.
  const [isEntered, setIsEntered] = useState(false);
  useEffect(() => {
    if (!isEntered || isBehind) return;
    setIsEntered(false);
    if (selected) choose(selected);
  });
  return (
    <Modal isAtTop onDismiss={closeOverlay} onClosed={() => chosen.current?.run?.()}>
      <Dialog.Title className="sr-only">Command palette</Dialog.Title>
      <Dialog.Description className="sr-only">Nothing here writes to a CDN.</Dialog.Description>
      <Command
        label="Find a service, page or action"
        loop
        value={selected?.id ?? ''}
        onValueChange={(id) => isBehind || setMoved({ query, id })}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !isBehind || event.nativeEvent.isComposing) return;
          event.preventDefault();
          setIsEntered(true);
        }}
        shouldFilter={false}
        vimBindings={false}
        className="flex min-h-0 flex-col outline-none"
      >
        <div className="flex items-center gap-2.5 border-b pr-2 pl-4">
          <Search className="text-muted" />
          <Command.Input
            value={query}
            onValueChange={setQuery}
            placeholder="Name, hostname, id or action"
            autoCapitalize="off"
            className="h-12 min-w-0 flex-1 text-[16px] outline-none placeholder:text-muted"
          />
          <Dialog.Close
            aria-label="Close"
            className="grid size-8 place-items-center rounded-md text-muted hover:text-ink"
            // Otherwise the list would take this Enter as a choice.
            onKeyDown={(event) => event.key === 'Enter' && event.stopPropagation()}
          >
            <X />
          </Dialog.Close>
        </div>
        <Command.List
          label="Results"
          className="scroll-shadow max-h-120 scroll-py-2 overflow-y-auto overscroll-contain"
        >
          {groups.map(([heading, entries]) => (
            <Command.Group
              key={heading}
              heading={<span className="block px-2.5 py-1 font-medium text-muted text-xs">{heading}</span>}
              className="px-1.5 pt-1.5 last:pb-1.5"
            >
              {entries.map((entry) => (
                <Item key={entry.id} entry={entry} onChoose={choose} />
              ))}
            </Command.Group>
          ))}
        </Command.List>
        <p role="status" className="wrap-anywhere px-4 py-8 text-center text-muted empty:p-0">
          {error
            ? `Services cannot be searched. ${error.message}`
            : groups.length === 0 && !isBehind && `No service, page or action matches “${query.trim()}”.`}
        </p>
      </Command>
    </Modal>
  );
}

function Item({ entry, onChoose }: { entry: Entry; onChoose(entry: Entry): void }): ReactNode {
  const { id, icon, label, detail, verdict, keys, run } = entry;
  const { areOn } = useSingleKeys();
  return (
    <Command.Item
      value={id}
      disabled={!run}
      onSelect={() => onChoose(entry)}
      className="flex min-h-11 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 py-1 text-muted -outline-offset-1 outline-accent aria-disabled:cursor-not-allowed aria-selected:bg-accent/8 aria-selected:outline sm:min-h-9"
    >
      {icon}
      <span className="flex min-w-0 flex-1 gap-x-2.5 max-sm:flex-col sm:items-baseline">
        <span className="truncate font-medium text-ink sm:max-w-2/3 sm:shrink-0">{label}</span>{' '}
        <span className="truncate text-xs">{detail}</span>
      </span>{' '}
      {verdict && (
        <span data-tone={verdict.tone} className="shrink-0 font-medium text-tone text-xs">
          {verdict.label}
        </span>
      )}
      {keys && areOn && (
        <span className="flex max-sm:hidden">
          <KeyCaps keys={keys} />
        </span>
      )}
    </Command.Item>
  );
}
