// Over HTTP/1.1 a browser opens six connections to a server. With a stream in each tab, six tabs would take them all.
import { LONGEST_SILENCE_MS, openStream, type Signal } from './stream.ts';

const NAME = 'driftline-stream';

type Listener = (signal: Signal) => void;

/** Listens for as long as the page lives. */
export function followStream(onSignal: Listener): void {
  // Locks exist only on https and on loopback.
  if (isSecureContext) shareBetweenTabs(onSignal);
  else streamWhileInFront(onSignal);
}

/** The tab that has the lock streams for all. When it closes, the next in line takes over. */
function shareBetweenTabs(onSignal: Listener): void {
  const channel = new BroadcastChannel(NAME);
  let watchdog: ReturnType<typeof setTimeout>;
  channel.onmessage = ({ data }: MessageEvent<Signal | 'hello'>) => {
    if (data === 'hello') return;
    // The tab that streams may be frozen, and then cannot say so.
    clearTimeout(watchdog);
    watchdog = setTimeout(() => onSignal({ type: 'lost' }), LONGEST_SILENCE_MS);
    onSignal(data);
  };
  channel.postMessage('hello');

  void navigator.locks.request(NAME, () => {
    let isLive = false;
    clearTimeout(watchdog);
    // Updates may have been missed since the last tab let go.
    onSignal({ type: 'lost' });
    channel.postMessage({ type: 'lost' });
    channel.onmessage = () => isLive && channel.postMessage({ type: 'ping' });
    openStream((signal) => {
      isLive = signal.type !== 'lost';
      channel.postMessage(signal);
      onSignal(signal);
    });
    return new Promise(() => {});
  });
}

/** Only the tab that was last in front streams, and only while it shows. The others poll. */
function streamWhileInFront(onSignal: Listener): void {
  const channel = new BroadcastChannel(NAME);
  let close: (() => void) | undefined;
  const letGo = (): void => {
    if (!close) return;
    close();
    close = undefined;
    onSignal({ type: 'lost' });
  };
  const take = (): void => {
    channel.postMessage('taken');
    close ??= openStream(onSignal);
  };
  const follow = (): void => (document.hidden ? letGo() : take());
  channel.onmessage = letGo;
  document.addEventListener('visibilitychange', follow);
  addEventListener('focus', follow);
  follow();
}
