import { AssumeRoleCommand, STSClient } from '@aws-sdk/nested-clients/sts';
import { Failure } from '../../core/failure.ts';
import { signInFailure } from '../object-store/service-failure.ts';
import type { AwsConfig, Credentials } from './aws-client-config.ts';
import { type AssumeRole, secondsIn } from './settings.ts';

const CHECK_TRUST = 'Check role_arn and external_id, and that its trust policy admits the first credentials.';

/** The role's credentials, for which those of `sts` ask. A client asks again shortly before they expire. */
export function assumedRole(role: AssumeRole, sts: AwsConfig): Credentials {
  const client = new STSClient(sts);
  const request = {
    RoleArn: role.role_arn,
    RoleSessionName: role.session_name ?? 'driftline',
    ExternalId: role.external_id,
    SourceIdentity: role.source_identity,
    DurationSeconds: role.duration === undefined ? undefined : secondsIn(role.duration),
    Policy: role.policy,
    PolicyArns: role.policy_arns?.map((arn) => ({ arn })),
    Tags: role.tags && Object.entries(role.tags).map(([Key, Value]) => ({ Key, Value })),
    TransitiveTagKeys: role.transitive_tag_keys,
  };
  return async () => {
    const { Credentials: granted } = await client
      .send(new AssumeRoleCommand(request))
      .catch(signInFailure(`the role ${role.role_arn}`, CHECK_TRUST));
    if (!granted?.AccessKeyId || !granted.SecretAccessKey)
      throw new Failure(`STS gave no credentials for the role ${role.role_arn}. Check sts_endpoint.`);
    return {
      accessKeyId: granted.AccessKeyId,
      secretAccessKey: granted.SecretAccessKey,
      sessionToken: granted.SessionToken,
      expiration: granted.Expiration,
    };
  };
}
