// Turns the server's updates into reads, and knows whether they can be relied on.
import type { QueryKey } from '@tanstack/react-query';
import { create } from 'zustand';
import { SECOND } from '../../../core/time/clock.ts';
import { BUSY_POLL, POLL, queryClient } from '../query-client.ts';
import { Refetcher } from './refetcher.ts';
import type { Signal } from './stream.ts';

/** Polling never stops, because the server finds data stale, or a hold over, only when it is asked. */
export const LIVE_POLL = 20 * SECOND;

const FLEET = ['fleet'];
const STREAMED = [
  FLEET,
  ['timeline'],
  ['service'],
  ['audit'],
  ['activity'],
  ['holds'],
  ['sources'],
  ['reviews'],
  ['changes'],
];

export const useIsLive = create(() => false);

/** Whether updates announce the changes to a query. */
export function isStreamed([root]: QueryKey): boolean {
  return STREAMED.some(([streamed]) => streamed === root);
}

const urgent = new Refetcher(queryClient, BUSY_POLL);
const routine = new Refetcher(queryClient, POLL);

/** Passes on the stream's signals for as long as the page lives. */
export type Listen = (onSignal: (signal: Signal) => void) => void;

export function followUpdates(listen: Listen): void {
  listen((signal) => {
    const { soon = [], later = [] } = outdatedBy(signal, useIsLive.getState());
    useIsLive.setState(signal.type !== 'lost');
    // A hidden tab shows only its title, and reads the rest when it comes to the front.
    if (document.hidden) {
      routine.add(soon.filter((key) => key === FLEET));
    } else {
      urgent.add(soon);
      routine.add(later);
    }
  });
}

function outdatedBy(signal: Signal, wasLive: boolean): { soon?: QueryKey[]; later?: QueryKey[] } {
  // One read tells a broken stream from a server that is gone.
  if (signal.type === 'lost') return wasLive ? { soon: STREAMED } : {};
  // Nothing that happened before the stream opened is sent again.
  if (!wasLive) return { soon: STREAMED };
  switch (signal.type) {
    case 'ping':
      return {};
    case 'scan':
      return {
        soon: [FLEET, ['sources']],
        later: [['service'], ['timeline'], ['holds'], ['audit'], ['activity'], ['reviews'], ['changes']],
      };
    case 'service': {
      const [provider, ...id] = signal.service.split(':');
      return {
        soon: [FLEET, ['service', provider, id.join(':')], ['audit', signal.service], ['activity'], ['holds']],
        // It may be a shared resource, which shows on the pages of its services.
        later: [['service'], ['timeline'], ['changes']],
      };
    }
  }
}
