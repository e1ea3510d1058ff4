import { existsSync } from 'node:fs';
import { version } from '../../../package.json';
import type { Check } from '../../core/check.ts';
import { Failure } from '../../core/failure.ts';
import { runDoctor, type Subject, testChannels } from '../../engine/doctor/doctor.ts';
import { supportFileOf } from '../../engine/doctor/support-file.ts';
import { type ConfigurationFile, loadConfiguration } from '../config/files.ts';
import { notificationsIn } from '../config/notifications.ts';
import { wire } from '../config/wiring.ts';
import { createLogger } from '../logger.ts';
import { entranceFor } from '../server/entrance.ts';
import { USUAL_PORT } from '../server/http-server.ts';
import { network } from '../system.ts';
import { print, printable, printJson } from '../terminal.ts';
import { writeText } from '../write-text.ts';

const MARKS: Record<Check['status'], string> = { ok: '✓', warning: '!', failed: '✖' };
const SCOPES: Record<Subject['scope'], string> = {
  source: 'Source',
  code: 'Code of',
  connection: 'Connection',
  channel: 'Channel',
};

interface Options {
  state?: string[];
  config?: string;
  allowRepairs?: boolean;
  testChannels?: boolean;
  supportFile?: string;
  format: 'text' | 'json';
}

export async function doctor(options: Options): Promise<void> {
  const { state, config, allowRepairs, supportFile, format } = options;
  const isPiped = supportFile === '-';
  if (supportFile && !isPiped && existsSync(supportFile))
    throw new Failure(`${supportFile} exists already. Give --support-file another name.`);
  const file = loadConfiguration(config);
  // It refuses what `serve` would, such as a token that is missing or too short.
  entranceFor(file, {}, process.env, createLogger());
  const doctorReport = await runDoctor(
    { ...wire(file, state), allowRepairs },
    { keepsCalls: supportFile !== undefined },
  );
  const subjects = [...doctorReport.subjects, ...(await channelsIn(file, options))];
  process.exitCode = subjects.some(({ checks }) => checks.some(({ status }) => status === 'failed')) ? 1 : 0;
  const versions = { driftline: version, node: process.version, platform: `${process.platform} ${process.arch}` };
  const content = (): object => supportFileOf({ ...doctorReport, subjects }, versions);
  // The usual output has names, so none of it may go down the same pipe.
  if (isPiped) return printJson(content());
  if (format === 'json') printJson({ schema: 1, configuration: file.name, subjects });
  else printSubjects(file, subjects);

  if (supportFile === undefined) return;
  writeText(supportFile, `${JSON.stringify(content(), null, 2)}\n`, 'wx');
  if (format === 'text')
    print(`\nWrote ${printable(supportFile)}. It holds no names or values, and nothing was sent to anyone.`);
}

async function channelsIn(file: ConfigurationFile, { testChannels: sendsTests }: Options): Promise<Subject[]> {
  const subjects: Subject[] = [];
  const noteFault = (name: string | undefined, message: string): void => {
    // A pipeline that only runs `check` does not need the channels' secrets.
    const check: Check = sendsTests
      ? { status: 'failed', message }
      : { status: 'warning', message: `\`driftline serve\` will not start. ${message}` };
    subjects.push({ scope: 'channel', name: name ?? 'settings', checks: [check] });
  };
  const settings = notificationsIn(file, process.env, () => `http://127.0.0.1:${USUAL_PORT}`, noteFault);
  if (!sendsTests) return subjects;
  if (!file.configuration.notifications?.channels?.length)
    noteFault(undefined, 'The configuration has no channel under `notifications`.');
  return [...subjects, ...(await testChannels(settings, network))];
}

function printSubjects(file: ConfigurationFile, subjects: readonly Subject[]): void {
  print(
    file.name
      ? `${printable(file.name)} is valid.`
      : 'There is no configuration file, so the defaults hold. `driftline init` writes one.',
  );
  for (const { scope, name, checks } of subjects) {
    print(`\n${SCOPES[scope]} ${printable(name)}`);
    for (const { status, message } of checks) print(`  ${MARKS[status]} ${printable(message)}`);
  }
}
