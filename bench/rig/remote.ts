import { fork } from 'node:child_process';
import { once } from 'node:events';
import PQueue from 'p-queue';
import type { Simulators } from './simulators.ts';

type Ask = <Method extends keyof Simulators>(
  method: Method,
  ...args: Parameters<Simulators[Method]>
) => Promise<Awaited<ReturnType<Simulators[Method]>>>;

export interface Remote {
  ask: Ask;
  stop(): void;
}

export function startSimulators(): Remote {
  const child = fork(new URL('simulators-main.js', import.meta.url), { serialization: 'advanced' });
  child.on('exit', (code) => {
    if (code) throw new Error(`The simulators ended with ${code}.`);
  });
  const turns = new PQueue({ concurrency: 1 });
  return {
    ask: (method, ...args) =>
      turns.add(async () => {
        child.send([method, args]);
        return (await once(child, 'message'))[0].answer;
      }),
    stop: () => child.disconnect(),
  };
}
