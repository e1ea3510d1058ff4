import { own } from '../../../core/value/json.ts';

const SOURCE_TYPES: Record<string, string> = {
  file: 'Files',
  s3: 'Amazon S3',
  'azure-blob': 'Azure Blob Storage',
  gcs: 'Google Cloud Storage',
  http: 'HTTP backend',
  gitlab: 'GitLab',
  hcp: 'HCP Terraform',
  'pulumi-cloud': 'Pulumi Cloud',
  memory: 'In memory',
  push: 'Masked copies',
};

export function sourceTypeName(type: string): string {
  return own(SOURCE_TYPES, type) ?? type;
}

/** `terraform-state-v4` reads "Terraform state v4". */
export function formatName(format: string): string {
  return format.charAt(0).toUpperCase() + format.slice(1).replaceAll('-', ' ');
}
