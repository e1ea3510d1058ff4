// What `driftline doctor` does: one look, with nothing stored and no way to write to a CDN.
import type { Check } from '../../core/check.ts';
import { unique } from '../../core/collections.ts';
import type { Transport } from '../../http/gateway.ts';
import { loadCodeOnce } from '../code/code-store.ts';
import { sendTest } from '../notify/send.ts';
import { type NotificationSettings, withDefaults } from '../notify/settings.ts';
import { connectOnce, type OneOffOptions } from '../scan/check.ts';
import type { Connection } from '../scan/connections.ts';
import { believedStates } from '../states/state-set.ts';
import { targetsIn, targetsOn } from '../targets/targets.ts';
import { diagnose } from './diagnose.ts';
import { checksOf, type TestRead, tryServices } from './test-reads.ts';

export interface Subject {
  scope: 'source' | 'code' | 'connection' | 'channel';
  name: string;
  /** Such as `s3`, `fastly` or `slack`. */
  type?: string;
  checks: Check[];
}

export interface DoctorReport {
  subjects: Subject[];
  /** Of the states that were read. */
  formats: string[];
  testReads: TestRead[];
  /** Their meters have the calls, if those were asked for. */
  connections: readonly Connection[];
}

export async function runDoctor(options: OneOffOptions, { keepsCalls = false } = {}): Promise<DoctorReport> {
  const { stateReader, ...rules } = connectOnce(options);
  const { connections } = rules;
  const stateSet = await stateReader.load();
  for (const { meter } of keepsCalls ? connections : []) if (meter) meter.log = [];
  const { subjects } = await diagnose(options.sources, stateSet, rules, await loadCodeOnce(options, stateSet));

  const targets = targetsIn(stateSet, rules);
  const now = options.transport.clock.now();
  const tried = connections.map((connection) => tryServices(connection, targetsOn(connection, targets.values()), now));
  const testReads = (await Promise.all(tried)).flat();

  return {
    subjects: subjects.map(({ scope, name, checks }) => {
      if (scope === 'code') return { scope, name, checks };
      if (scope === 'source')
        return { scope, name, type: options.sources.find((one) => one.name === name)?.type, checks };
      const own = testReads.filter(({ target }) => target.connection.name === name);
      // What keeps the whole account from being read has been said once already.
      const said = new Set(checks.filter(({ status }) => status === 'failed').map(({ message }) => message));
      const type = connections.find((one) => one.name === name)?.provider.name;
      return { scope, name, type, checks: [...checks, ...own.flatMap((testRead) => checksOf(testRead, said))] };
    }),
    formats: unique(believedStates(stateSet).map(({ content }) => content.format)),
    testReads,
    connections,
  };
}

/** Sends each channel the dashboard's own test. The heartbeat is left alone: a beat would say that scans are running. */
export function testChannels(settings: NotificationSettings, transport: Transport): Promise<Subject[]> {
  const deps = { transport, dashboardUrl: settings.dashboardUrl, signal: new AbortController().signal };
  const tests = settings.channels.map(withDefaults).map(async (channel): Promise<Subject> => {
    const { fault, summary } = await sendTest(channel, 'driftline doctor', deps);
    const check: Check = { status: fault ? 'failed' : 'ok', message: summary };
    return { scope: 'channel', name: channel.name, type: channel.receiver.type, checks: [check] };
  });
  return Promise.all(tests);
}
