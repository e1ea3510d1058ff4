import type { storage_v1 } from '@googleapis/storage';
import { parseBaseUrl } from '../../core/base-url.ts';
import { Failure } from '../../core/failure.ts';
import type { StateLock } from '../../core/value/resource.ts';
import { lockHeldBy, type ObjectStore, type StoredObject } from '../object-store/object-store.ts';
import { createSession, wholeListing } from '../object-store/session.ts';
import type { EarlierState, SourceContext } from '../source.ts';
import { encryptionHeaders } from './encryption.ts';
import type { GcsSettings } from './settings.ts';

const ROLE = 'as in the role Storage Object Viewer';

export function gcsStore(settings: GcsSettings, context: SourceContext): ObjectStore {
  const { bucket, endpoint = 'https://storage.googleapis.com' } = settings;
  const session = createSession({ name: 'Google Cloud Storage', advice: {} }, async () => {
    const rootUrl = parseBaseUrl(endpoint, 'endpoint');
    const [{ storage }, { googleCredentials }, { agentFor }] = await Promise.all([
      import('@googleapis/storage'),
      import('./google-credentials.ts'),
      import('../../http/node/agents.ts'),
    ]);
    const { objects } = storage({ version: 'v1', rootUrl, redirect: 'error', agent: agentFor });
    return { objects, authorize: await googleCredentials(settings, context) };
  });

  function read({ name, customerEncryption }: storage_v1.Schema$Object, generation?: string): Promise<Uint8Array> {
    const object = name ?? '';
    const keySha256 = customerEncryption?.keySha256;
    return session.download(`storage.objects.get, ${ROLE}`, async ({ objects, authorize }, signal) => {
      // Terraform does not encrypt its lock file, and Google refuses a key for such an object.
      const headers = { ...(await authorize()), ...(keySha256 && encryptionHeaders(keySha256, settings, context)) };
      const options = { headers, signal, responseType: 'stream' } as const;
      return (await objects.get({ bucket, object, alt: 'media', ...(generation && { generation }) }, options)).data;
    });
  }

  function items(prefix: string, versions: boolean): Promise<storage_v1.Schema$Object[]> {
    return wholeListing(async (pageToken) => {
      const { data } = await session.call(`storage.objects.list, ${ROLE}`, async ({ objects, authorize }, signal) =>
        objects.list({ bucket, prefix, versions, pageToken }, { headers: await authorize(), signal }),
      );
      if (data?.kind !== 'storage#objects')
        throw new Failure('The answer is not a listing of a bucket. Check endpoint.');
      return { items: data.items ?? [], next: data.nextPageToken ?? undefined };
    });
  }

  function objectOf(item: storage_v1.Schema$Object): StoredObject {
    const { name, generation, size, timeCreated } = item;
    const key = name ?? '';
    // Each write creates a generation, whereas `updated` also moves with the metadata.
    const modifiedAt = timeCreated ? Date.parse(timeCreated) : undefined;
    return { key, version: String(generation), size: Number(size), modifiedAt, read: () => read(item) };
  }

  return {
    nameOf: (key) => `gs://${bucket}/${key}`,
    list: async (prefix) => (await items(prefix, false)).map(objectOf),

    async terraformLock({ key }, listed): Promise<StateLock> {
      const lockFile = listed.get(key.replace(/\.tfstate$/, '.tflock'));
      return lockFile ? lockHeldBy(lockFile) : { status: 'free' };
    },

    async earlier({ key }): Promise<EarlierState[]> {
      return (await items(key, true))
        .filter(({ name, timeDeleted }) => name === key && timeDeleted)
        .map((item) => {
          const { version, modifiedAt } = objectOf(item);
          return { id: version, at: modifiedAt, read: () => read(item, version) };
        })
        .sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
    },
  };
}
