import { agents } from '../../http/node/agents.ts';

export type Credentials = () => Promise<{
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  expiration?: Date;
}>;

/** For every client, also those that the SDK makes to sign in. */
export const EVERY_CLIENT = { defaultsMode: 'standard', requestHandler: agents } as const;

export type AwsConfig = typeof EVERY_CLIENT & {
  region: string;
  endpoint?: string;
  credentials: Credentials;
  ignoreConfiguredEndpointUrls: true;
};
