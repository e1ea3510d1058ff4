import type { Readable } from 'node:stream';
import type { BlobItem, ContainerListBlobsOptions } from '@azure/storage-blob';
import type { StateLock } from '../../core/value/resource.ts';
import { heldLock } from '../lock-record.ts';
import type { ObjectStore, StoredObject } from '../object-store/object-store.ts';
import { createSession, wholeListing } from '../object-store/session.ts';
import type { EarlierState, SourceContext } from '../source.ts';
import type { AzureBlobSettings } from './settings.ts';

const PERMISSION = 'the role Storage Blob Data Reader, or a SAS that may read and list';

const advice = {
  ContainerNotFound: 'There is no such container. Check container_name.',
  AuthenticationFailed: 'The access key or SAS is wrong or has expired. Renew it.',
  AuthorizationFailure: `Check the credentials and the account's firewall. The credentials need ${PERMISSION}.`,
  KeyBasedAuthenticationNotPermitted: 'The account takes no access key or SAS. Sign in with Entra instead.',
  BlobArchived: 'The blob is archived. Rehydrate it first.',
  ENOTFOUND: 'Check storage_account_name and the network.',
};

export function blobStore(settings: AzureBlobSettings, context: SourceContext): ObjectStore {
  const session = createSession({ name: 'Azure Blob Storage', advice }, async () =>
    (await import('./connect.ts')).connect(settings, context),
  );

  function blobs(options: ContainerListBlobsOptions): Promise<BlobItem[]> {
    return wholeListing((continuationToken) =>
      session.call(PERMISSION, async (container, abortSignal) => {
        const pages = container.listBlobsFlat({ ...options, abortSignal }).byPage({ continuationToken });
        const { value: page } = await pages.next();
        return { items: page.segment.blobItems, next: page.continuationToken };
      }),
    );
  }

  function read({ name, snapshot, versionId }: BlobItem, isEarlier = false): Promise<Uint8Array> {
    return session.download(PERMISSION, async (container, abortSignal) => {
      let blob = container.getBlobClient(name);
      if (isEarlier) blob = snapshot ? blob.withSnapshot(snapshot) : blob.withVersion(versionId ?? '');
      return (await blob.download(0, undefined, { abortSignal })).readableStreamBody as Readable;
    });
  }

  function objectOf(blob: BlobItem): StoredObject {
    const { etag, contentLength = 0, lastModified } = blob.properties;
    return {
      key: blob.name,
      version: etag,
      size: contentLength,
      modifiedAt: lastModified.getTime(),
      lease: leaseOf(blob),
      read: () => read(blob),
    };
  }

  return {
    nameOf: (key) => `azblob://${settings.storage_account_name}/${settings.container_name}/${key}`,
    list: async (prefix) => (await blobs({ prefix, includeMetadata: true })).map(objectOf),
    terraformLock: async ({ lease }) => lease ?? { status: 'free' },

    async earlier({ key }): Promise<EarlierState[]> {
      const listed = await blobs({ prefix: key, includeSnapshots: true, includeVersions: true });
      return earlierCopies(listed.filter(({ name }) => name === key)).map((blob) => ({
        id: idOf(blob),
        at: blob.properties.lastModified.getTime(),
        read: () => read(blob, true),
      }));
    },
  };
}

function leaseOf({ properties, metadata = {} }: BlobItem): StateLock | undefined {
  if (properties.leaseStatus !== 'locked') return undefined;
  const [, record = ''] = Object.entries(metadata).find(([name]) => name.toLowerCase() === 'terraformlockid') ?? [];
  return heldLock(Buffer.from(record, 'base64').toString());
}

/** The time at which a snapshot or an earlier version was made, in ISO form. Empty for the current blob. */
function idOf({ snapshot, versionId, isCurrentVersion }: BlobItem): string {
  return snapshot || (!isCurrentVersion && versionId) || '';
}

/** Locking writes metadata, which makes a version too. So a copy with the content of the next one is left out. */
function earlierCopies(copies: BlobItem[]): BlobItem[] {
  const current = copies.find((blob) => !idOf(blob));
  const newestFirst = copies.filter(idOf).sort((a, b) => (idOf(a) < idOf(b) ? 1 : -1));
  return newestFirst.filter(({ properties: { contentMD5 } }, index) => {
    const next = (newestFirst[index - 1] ?? current)?.properties.contentMD5;
    return !contentMD5?.length || !next || Buffer.compare(contentMD5, next) !== 0;
  });
}
