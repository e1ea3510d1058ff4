import { addAbortSignal, type Readable } from 'node:stream';
import { Failure } from '../../core/failure.ts';
import { MINUTE, SECOND } from '../../core/time/clock.ts';
import { allPages, type Page } from '../../http/paging.ts';
import { collect } from './object-store.ts';
import { type Service, serviceFailure } from './service-failure.ts';

const CALL_TIMEOUT = 30 * SECOND;
const DOWNLOAD_TIMEOUT = 5 * MINUTE;

type Call<Client, T> = (client: Client, signal: AbortSignal) => Promise<T>;

/** The one way to use an SDK: each call has a time-out, and fails only with a `Failure`. `permission` is what it needs. */
export interface Session<Client> {
  call<T>(permission: string, run: Call<Client, T>): Promise<T>;
  download(permission: string, open: Call<Client, Readable>): Promise<Uint8Array>;
}

/** Connects on first use, and again after a failure, which picks up credentials that were renewed meanwhile. */
export function createSession<Client>(service: Service, connect: () => Promise<Client>): Session<Client> {
  let connection: Promise<Client> | undefined;

  async function within<T>(timeout: number, permission: string, run: Call<Client, T>): Promise<T> {
    const controller = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    // A race, because the SDKs do not pass the signal on to their sign-in.
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(new Failure(`${service.name} did not answer within ${timeout / SECOND} seconds. Check the network.`));
        controller.abort();
      }, timeout);
    });
    try {
      connection ??= connect();
      return await Promise.race([connection.then((client) => run(client, controller.signal)), deadline]);
    } catch (error) {
      connection = undefined;
      throw serviceFailure(service, permission, error);
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    call: (permission, run) => within(CALL_TIMEOUT, permission, run),
    download: (permission, open) =>
      within(DOWNLOAD_TIMEOUT, permission, async (client, signal) =>
        collect(addAbortSignal(signal, await open(client, signal))),
      ),
  };
}

/** A bucket may hold far more than its states. */
export function wholeListing<T>(page: (token: string | undefined) => Promise<Page<T, string>>): Promise<T[]> {
  return allPages({ label: 'the server', what: 'list its objects', page, mostPages: 100_000 });
}
