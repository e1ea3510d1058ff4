import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { Failure } from '../core/failure.ts';
import { MAX_STATE_BYTES, MEGABYTE, stateTooLarge } from '../core/limits.ts';
import { type ParsedState, type ParseRequest, type Parser, parseState } from '../engine/states/parse-state.ts';
import { isCompressed } from '../iac/bytes.ts';
import type { Environment } from '../providers/provider.ts';
import { PROVIDERS } from '../providers/registry.ts';
import { unpack } from './parser-messages.ts';
import { zstd } from './parser-zstd.ts';

/** Up to this size, parsing takes less time than starting a thread. */
const INLINE_BYTES = MEGABYTE;
/** Once it has parsed this much, the thread is ended, which is what gives its memory back. */
const HEAVY_BYTES = 16 * MEGABYTE;
/** A thread cannot run TypeScript, so from source everything is parsed inline. */
const BUILT_SCRIPT = import.meta.url.endsWith('.js') ? new URL('parser-worker.js', import.meta.url) : undefined;

interface WorkerParser {
  parse: Parser;
  close(): Promise<void>;
}

interface WorkerOptions {
  script?: URL;
  heapMb?: number;
}

/** Parses large states on another thread, one at a time, so that the API keeps answering. */
export function createWorkerParser({ script = BUILT_SCRIPT, heapMb = 2048 }: WorkerOptions = {}): WorkerParser {
  let worker: Worker | undefined;
  let parsedBytes = 0;
  let queue: Promise<unknown> = Promise.resolve();

  async function retire(): Promise<void> {
    const retiring = worker;
    [worker, parsedBytes] = [undefined, 0];
    await retiring?.terminate();
  }

  async function parseOnThread(request: ParseRequest, url: URL): Promise<ParsedState> {
    const bytes = await copyOf(request.bytes);
    parsedBytes += bytes.length;
    const isHeavy = parsedBytes > HEAVY_BYTES || isCompressed(bytes);
    worker ??= new Worker(url, { resourceLimits: { maxOldGenerationSizeMb: heapMb } });
    worker.ref();
    worker.postMessage({ ...request, bytes }, [bytes.buffer]);
    const [answer] = await once(worker, 'message').catch(async (error: unknown) => {
      await retire();
      throw isOutOfMemory(error) ? outOfMemory(heapMb) : error;
    });
    worker.unref();
    if (isHeavy) await retire();
    return unpack(answer);
  }

  return {
    async parse(request): Promise<ParsedState> {
      if (request.bytes.length > MAX_STATE_BYTES) throw stateTooLarge();
      const isSmall = request.bytes.length <= INLINE_BYTES && !isCompressed(request.bytes);
      if (isSmall || !script) return parseState(request, PROVIDERS, zstd);
      const parsed = queue.then(() => parseOnThread(request, script));
      queue = parsed.then(ignore, ignore);
      return parsed;
    },
    close: () => queue.then(retire),
  };
}

/** The passphrases that the environment holds. Pulumi's may be empty, which is not the same as unset. */
export function passphrasesIn(environment: Environment): ParseRequest['passphrases'] {
  const file = environment.PULUMI_CONFIG_PASSPHRASE_FILE;
  return {
    openTofu: environment.DRIFTLINE_STATE_PASSPHRASE || undefined,
    pulumi: environment.PULUMI_CONFIG_PASSPHRASE ?? (file ? passphraseIn(file) : undefined),
  };
}

function passphraseIn(file: string): string {
  try {
    return readFileSync(file, 'utf8').trim();
  } catch {
    throw new Failure(
      'The file that PULUMI_CONFIG_PASSPHRASE_FILE names cannot be read. Correct the variable, or unset it.',
    );
  }
}

/** The thread takes over a copy, because a source such as standard input hands out the same bytes every time. */
async function copyOf(bytes: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const copy = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at += 8 * MEGABYTE) {
    copy.set(bytes.subarray(at, at + 8 * MEGABYTE), at);
    await nextTurn();
  }
  return copy;
}

function isOutOfMemory(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY';
}

function outOfMemory(heapMb: number): Failure {
  return new Failure(
    `Reading the file takes more than the limit of ${heapMb} MB of memory. Move the CDN resources to a state of their own.`,
  );
}

function ignore(): void {}
