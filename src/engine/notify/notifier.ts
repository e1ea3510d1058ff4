import type { TestRequest } from '../../api/notifications.ts';
import type { Transport } from '../../gateway/gateway.ts';
import type { Store } from '../../store/store.ts';
import type { Connection } from '../connections.ts';
import type { Logger } from '../logger.ts';
import type { Viewpoint } from '../views/viewpoint.ts';
import type { NotificationSettings } from './settings.ts';

interface Parts {
  settings?: NotificationSettings;
  transport: Transport;
  store: Store;
  logger: Logger;
  signal: AbortSignal;
  viewpoint(): Viewpoint;
}

export class Notifier {
  constructor(_parts: Parts) {}

  start(): void {}

  /** Never throws, and never waits for a receiver. */
  scanEnded(_connection: Connection): void {}

  async view(): Promise<object> {
    return {};
  }

  async test(_request: TestRequest, _actor: string): Promise<object> {
    return {};
  }
}
