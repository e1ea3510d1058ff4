// SQLite and what is remembered of a CDN answer at once, so a long scan would never let a request in.

/** A request waits for about three of these, and for what other requests do between them. */
const SLICE_MS = 4;

/** Lets everything that is waiting run first. A timer would do, but browsers slow those down. */
export function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/** Gives what long work awaits between its pieces. It is a real pause only once a slice of time is used up. */
export function timeSlices(): () => Promise<void> | undefined {
  let endsAt = performance.now() + SLICE_MS;
  let pause: Promise<void> | undefined;
  return () => {
    if (performance.now() < endsAt) return undefined;
    pause ??= nextTurn().then(() => {
      [pause, endsAt] = [undefined, performance.now() + SLICE_MS];
    });
    return pause;
  };
}
