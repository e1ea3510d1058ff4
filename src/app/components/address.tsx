import type { ReactNode } from 'react';
import { splitAddress } from '../lib/address.ts';
import { CopyButton } from './copy-button.tsx';

/** A resource's address. A URN's prefix gives way first where room is short, and is whole when copied. */
export function Address({ address }: { address: string }): ReactNode {
  const { prefix, name } = splitAddress(address);
  if (!prefix) return <code className="wrap-anywhere min-w-0 text-xs/5">{breakable(address)}</code>;
  return (
    <code title={address} className="min-w-0 text-xs/5">
      <span className="inline-block max-w-full truncate align-bottom font-normal text-muted">{prefix}</span>
      <span className="wrap-anywhere font-medium text-ink">{name}</span>
    </code>
  );
}

export function CopyAddress({ address }: { address: string }): ReactNode {
  return (
    <span className="-my-0.5 flex">
      <CopyButton label="Copy address" text={() => address} />
    </span>
  );
}

/** A line breaks after the type, and not in the middle of the name. */
function breakable(address: string): ReactNode {
  const name = address.lastIndexOf('.') + 1;
  return (
    <>
      {address.slice(0, name)}
      <wbr />
      {address.slice(name)}
    </>
  );
}
