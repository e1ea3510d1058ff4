import { akamai } from './akamai/provider.ts';
import { azure } from './azure/provider.ts';
import { fastly } from './fastly/provider.ts';
import type { Provider } from './provider.ts';

export const PROVIDERS: readonly Provider[] = [fastly, akamai, azure];
