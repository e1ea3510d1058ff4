import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { Failure } from '../../core/failure.ts';
import { MEGABYTE } from '../../core/limits.ts';
import { SECOND } from '../../core/time/clock.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface GitOptions {
  environment: Environment;
  /** Passed in the environment, since any user of the machine can read a command's arguments. */
  config?: Readonly<Record<string, string>>;
  input?: string;
  timeoutMs?: number;
  /** It is stopped once it has printed more. */
  mostBytes?: number;
}

export interface GitResult {
  isOk: boolean;
  isTooLong: boolean;
  output: Buffer;
  /** Never shown: the other end writes part of it. */
  errors: string;
}

/** These would point git at another repository, or have it print credentials. */
const DROPPED =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|SHALLOW_FILE|QUARANTINE_PATH|.*OBJECT_DIRECTOR\w+|TRACE.*|CURL_VERBOSE)$/;

const UNATTENDED = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS_REQUIRE: 'never',
  GIT_ALLOW_PROTOCOL: 'https:http:ssh:file',
  LC_ALL: 'C',
};

const NOTHING_ELSE_RUNS = { 'core.hooksPath': '/dev/null', 'gc.auto': '0', 'maintenance.auto': 'false' };
const HAS_GROUPS = process.platform !== 'win32';

/** Throws a `Failure` when git is not there, or takes too long. */
export function runGit(args: readonly string[], options: GitOptions): Promise<GitResult> {
  const { input, timeoutMs = 30 * SECOND, mostBytes = 20 * MEGABYTE } = options;
  return new Promise((resolve, reject) => {
    // In a session of its own it has no terminal, so ssh cannot ask anything either.
    const child = spawn('git', args, { cwd: tmpdir(), env: environmentOf(options), detached: HAS_GROUPS });
    const stop = (): void => {
      try {
        if (child.pid !== undefined) process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It has just ended by itself.
      }
    };
    const timer = setTimeout(() => {
      stop();
      reject(new Failure(`git did not finish within ${timeoutMs / SECOND} s. Check the address and the network.`));
    }, timeoutMs);

    const chunks: Buffer[] = [];
    let [size, errors] = [0, ''];
    child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > mostBytes) stop();
      else chunks.push(chunk);
    });
    child.stderr.on('data', (chunk: Buffer) => {
      errors = (errors + chunk).slice(-8000);
    });
    child.stdin.on('error', () => undefined).end(input);
    child.on('error', () => {
      clearTimeout(timer);
      reject(new Failure('The git program could not be started. Install git 2.31 or later, and put it on the PATH.'));
    });
    child.on('close', (code) => {
      clearTimeout(timer);
      const isTooLong = size > mostBytes;
      resolve({ isOk: code === 0 && !isTooLong, isTooLong, output: Buffer.concat(chunks), errors });
    });
  });
}

function environmentOf({ environment, config }: GitOptions): NodeJS.ProcessEnv {
  const given = Number(environment.GIT_CONFIG_COUNT) || 0;
  const settings = Object.entries({ ...NOTHING_ELSE_RUNS, ...config });
  return Object.fromEntries([
    ...Object.entries(environment).filter(([name]) => !DROPPED.test(name)),
    ...Object.entries(UNATTENDED),
    ['GIT_CONFIG_COUNT', String(given + settings.length)],
    ...settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${given + index}`, key],
      [`GIT_CONFIG_VALUE_${given + index}`, value],
    ]),
  ]);
}
