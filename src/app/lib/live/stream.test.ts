import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PING_EVERY_MS } from '../../../api/stream.ts';
import { LONGEST_SILENCE_MS, openStream } from './stream.ts';

let sources: FakeSource[];
let signals: string[];

class FakeSource {
  isClosed = false;
  onerror = () => {};
  onmessage = (_: { data: string }) => {};
  constructor() {
    sources.push(this);
  }
  close() {
    this.isClosed = true;
  }
}

const ping = () => sources.at(-1)?.onmessage({ data: '{"type":"ping"}' });

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('EventSource', FakeSource);
  sources = [];
  signals = [];
  return openStream(({ type }) => signals.push(type));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('pings keep a stream open, and silence replaces it', () => {
  for (let pings = 0; pings < 3; pings++) {
    vi.advanceTimersByTime(PING_EVERY_MS);
    ping();
  }
  expect(sources).toHaveLength(1);

  vi.advanceTimersByTime(LONGEST_SILENCE_MS + 1000);
  expect(signals).toEqual(['ping', 'ping', 'ping', 'lost']);
  expect(sources.map(({ isClosed }) => isClosed)).toEqual([true, false]);
});

test('a stream that a proxy holds back is never taken for a working one, and is tried ever less often', () => {
  vi.advanceTimersByTime(40 * LONGEST_SILENCE_MS);
  expect(new Set(signals)).toEqual(new Set(['lost']));
  expect(sources.length).toBeLessThan(20);
  expect(sources.filter(({ isClosed }) => !isClosed).length).toBeLessThanOrEqual(1);
});

test('an update that is not understood still makes the page read again', () => {
  sources[0]?.onmessage({ data: '{"type":"novel"}' });
  sources[0]?.onmessage({ data: '<html>' });
  expect(signals).toEqual(['scan', 'scan']);
});
