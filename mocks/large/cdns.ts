import { createAkamaiSimulator } from '../akamai/simulator.ts';
import { createAzureSimulator } from '../azure/simulator.ts';
import type { Clock } from '../clock.ts';
import { createFastlySimulator } from '../fastly/simulator.ts';

export const CDNS = ['fastly', 'akamai', 'azure'] as const;
export type Cdn = (typeof CDNS)[number];

export interface Cdns {
  fastly: ReturnType<typeof createFastlySimulator>;
  akamai: ReturnType<typeof createAkamaiSimulator>;
  azure: ReturnType<typeof createAzureSimulator>;
}

export function createCdns(clock: Clock): Cdns {
  return {
    fastly: createFastlySimulator({ clock }),
    akamai: createAkamaiSimulator({ clock }),
    azure: createAzureSimulator({ clock }),
  };
}

/** What points Driftline at them. */
export function environmentFor({ fastly, akamai, azure }: Cdns, urls: Record<Cdn, string>): Record<string, string> {
  const client = Object.entries(akamai.credentials).map(([key, value]) => [`AKAMAI_${key.toUpperCase()}`, value]);
  return {
    FASTLY_API_URL: urls.fastly,
    FASTLY_API_KEY: fastly.token,
    DRIFTLINE_AKAMAI_URL: urls.akamai,
    ...Object.fromEntries(client),
    DRIFTLINE_AZURE_URL: urls.azure,
    DRIFTLINE_AZURE_TOKEN: azure.readOnlyToken,
  };
}
