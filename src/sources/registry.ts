import type { z } from 'zod';
import { azureBlobSource } from './azure-blob/azure-blob-source.ts';
import { AzureBlobSettings } from './azure-blob/settings.ts';
import { fileSource } from './file/file-source.ts';
import { FileSettings } from './file/settings.ts';
import { gcsSource } from './gcs/gcs-source.ts';
import { GcsSettings } from './gcs/settings.ts';
import { gitlabSource } from './gitlab/gitlab-source.ts';
import { GitlabSettings } from './gitlab/settings.ts';
import { hcpSource } from './hcp/hcp-source.ts';
import { HcpSettings } from './hcp/settings.ts';
import { httpSource } from './http/http-source.ts';
import { HttpSettings } from './http/settings.ts';
import { pulumiCloudSource } from './pulumi-cloud/pulumi-cloud-source.ts';
import { PulumiCloudSettings } from './pulumi-cloud/settings.ts';
import { s3Source } from './s3/s3-source.ts';
import { S3Settings } from './s3/settings.ts';
import type { Source, SourceContext } from './source.ts';

export const SOURCE_SETTINGS = [
  FileSettings,
  S3Settings,
  AzureBlobSettings,
  GcsSettings,
  HttpSettings,
  GitlabSettings,
  HcpSettings,
  PulumiCloudSettings,
] as const;

export type SourceSettings = z.infer<(typeof SOURCE_SETTINGS)[number]>;

export function createSource(settings: SourceSettings, context: SourceContext): Source {
  switch (settings.type) {
    case 'file':
      return fileSource(settings, context);
    case 's3':
      return s3Source(settings, context);
    case 'azure-blob':
      return azureBlobSource(settings, context);
    case 'gcs':
      return gcsSource(settings, context);
    case 'http':
      return httpSource(settings, context);
    case 'gitlab':
      return gitlabSource(settings, context);
    case 'hcp':
      return hcpSource(settings, context);
    case 'pulumi-cloud':
      return pulumiCloudSource(settings, context);
  }
}
