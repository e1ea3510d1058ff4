import { akamai } from './akamai/index.ts';
import { azure } from './azure/index.ts';
import { fastly } from './fastly/index.ts';
import type { Provider } from './provider.ts';

export const PROVIDERS: readonly Provider[] = [fastly, akamai, azure];
