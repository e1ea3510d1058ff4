import type { Readable } from 'node:stream';
import type { _Object } from '@aws-sdk/client-s3';
import { Failure } from '../../core/failure.ts';
import type { StateLock } from '../../core/value/resource.ts';
import { customerKey } from '../object-store/customer-key.ts';
import { variable } from '../object-store/environment.ts';
import { lockHeldBy, type ObjectStore, type StoredObject } from '../object-store/object-store.ts';
import { factsOf } from '../object-store/service-failure.ts';
import { createSession, wholeListing } from '../object-store/session.ts';
import type { EarlierState, SourceContext } from '../source.ts';
import { S3_ADVICE } from './aws-advice.ts';
import { lockTable } from './lock-table.ts';
import type { S3Settings } from './settings.ts';

const NO_LOCK_SETTING = 'There is no lock file, but the lock may be elsewhere. Set use_lockfile or dynamodb_table.';

export function s3Store(settings: S3Settings, context: SourceContext): ObjectStore {
  const Bucket = settings.bucket;
  const tableLock = lockTable(settings, context);
  const session = createSession({ name: 'S3', advice: S3_ADVICE }, async () => {
    const [{ S3 }, { awsConfig }] = await Promise.all([import('@aws-sdk/client-s3'), import('./aws-config.ts')]);
    const config = await awsConfig('S3', settings, context);
    const isAmazon = config.endpoint === undefined;
    return new S3({ ...config, forcePathStyle: settings.use_path_style ?? !isAmazon, followRegionRedirects: isAmazon });
  });

  function encryption(): { SSECustomerAlgorithm: string; SSECustomerKey: string } | undefined {
    const setting = settings.sse_customer_key ? 'sse_customer_key' : 'AWS_SSE_CUSTOMER_KEY';
    const given = settings.sse_customer_key ? context.reveal(settings.sse_customer_key) : variable(context, setting);
    if (!given) return undefined;
    return { SSECustomerAlgorithm: 'AES256', SSECustomerKey: customerKey(given, setting).toString('base64') };
  }

  async function read(Key: string, VersionId?: string): Promise<Uint8Array> {
    const withKey = encryption();
    const toDecrypt = withKey ? 'the sse_customer_key that encrypted it' : 'kms:Decrypt if the bucket uses a KMS key';
    return session.download(`s3:GetObject${VersionId ? 'Version' : ''}, and ${toDecrypt}`, async (s3, abortSignal) => {
      const object = { Bucket, Key, VersionId };
      const { Body } = await s3.getObject({ ...object, ...withKey }, { abortSignal }).catch((error) => {
        // S3 refuses a key for an object that was written without one, and its listing does not tell which those are.
        if (withKey && factsOf(error).code === 'InvalidRequest') return s3.getObject(object, { abortSignal });
        throw error;
      });
      return Body as Readable;
    });
  }

  function objectOf({ Key = '', ETag, Size = 0, LastModified }: _Object): StoredObject {
    const modifiedAt = LastModified?.getTime();
    return { key: Key, version: ETag ?? `${modifiedAt}:${Size}`, size: Size, modifiedAt, read: () => read(Key) };
  }

  return {
    nameOf: (key) => `s3://${Bucket}/${key}`,

    list: (Prefix) =>
      wholeListing(async (ContinuationToken) => {
        const page = await session.call('s3:ListBucket', (s3, abortSignal) =>
          s3.listObjectsV2({ Bucket, Prefix, ContinuationToken }, { abortSignal }),
        );
        // The SDK takes any XML or HTML for an empty listing.
        if (page.IsTruncated === undefined || (page.IsTruncated && !page.NextContinuationToken)) {
          throw new Failure('The answer is not a whole S3 listing. Check endpoint.');
        }
        return { items: (page.Contents ?? []).map(objectOf), next: page.NextContinuationToken };
      }),

    async terraformLock({ key }, listed): Promise<StateLock> {
      const lockFile = listed.get(`${key}.tflock`);
      if (lockFile) return lockHeldBy(lockFile);
      if (settings.dynamodb_table) return tableLock(key);
      return settings.use_lockfile ? { status: 'free' } : { status: 'unknown', reason: NO_LOCK_SETTING };
    },

    async earlier({ key }): Promise<EarlierState[]> {
      const versions = await wholeListing(async (VersionIdMarker) => {
        const from = VersionIdMarker && { KeyMarker: key, VersionIdMarker };
        const page = await session.call('s3:ListBucketVersions', (s3, abortSignal) =>
          s3.listObjectVersions({ Bucket, Prefix: key, ...from }, { abortSignal }),
        );
        // The key sorts before all that it is a prefix of, such as the many versions of its lock file.
        const next = page.IsTruncated && page.NextKeyMarker === key ? page.NextVersionIdMarker : undefined;
        return { items: page.Versions ?? [], next };
      });
      return versions.flatMap(({ Key, IsLatest, VersionId: id, LastModified }) =>
        Key === key && !IsLatest && id ? [{ id, at: LastModified?.getTime(), read: () => read(key, id) }] : [],
      );
    },
  };
}
