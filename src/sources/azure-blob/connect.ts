import { AnonymousCredential, ContainerClient, StorageSharedKeyCredential } from '@azure/storage-blob';
import { parseBaseUrl } from '../../core/base-url.ts';
import { Failure } from '../../core/failure.ts';
import { SECOND } from '../../core/time/clock.ts';
import { agentFor } from '../../http/node/agents.ts';
import { variable } from '../object-store/environment.ts';
import type { SourceContext } from '../source.ts';
import { proxyOptions } from './azure-network.ts';
import type { AzureBlobSettings } from './settings.ts';

// The SDK's own back-off would outlast the time-out, and so hide the cause.
const retryOptions = { maxTries: 3, retryDelayInMs: SECOND / 2 };

export async function connect(settings: AzureBlobSettings, context: SourceContext): Promise<ContainerClient> {
  const account = settings.storage_account_name;
  const endpoint = parseBaseUrl(settings.endpoint ?? `https://${account}.blob.core.windows.net`, 'endpoint');
  const url = `${endpoint}/${encodeURIComponent(settings.container_name)}`;
  const options = { retryOptions, proxyOptions, agent: agentFor(url) };

  const { key, sas } = storageSecrets(settings, context);
  if (key) return new ContainerClient(url, new StorageSharedKeyCredential(account, key), options);
  if (sas) return new ContainerClient(`${url}?${sas.replace(/^\?/, '')}`, new AnonymousCredential(), options);
  if (url.startsWith('http:')) throw new Failure('An http endpoint takes no Entra token. Set access_key or sas_token.');

  const { entraCredential } = await import('./azure-identity.ts');
  return new ContainerClient(url, entraCredential(settings, context), options);
}

/** Credentials in the settings win over any in the environment, which may be meant for another account. */
function storageSecrets(settings: AzureBlobSettings, context: SourceContext): { key?: string; sas?: string } {
  if (settings.access_key) return { key: context.reveal(settings.access_key) };
  if (settings.sas_token) return { sas: context.reveal(settings.sas_token) };
  if (settings.client_id || settings.client_secret) return {};
  return {
    key: variable(context, 'ARM_ACCESS_KEY', 'AZURE_STORAGE_KEY'),
    sas: variable(context, 'ARM_SAS_TOKEN', 'AZURE_STORAGE_SAS_TOKEN'),
  };
}
