// Where Fastly's Terraform and Pulumi code is not what the tables suggest.
import type { Edit, Importable, Keeping } from '../../core/code/keeping.ts';
import { type Dialect, membersFor } from '../../core/code/members.ts';
import { note } from '../../core/code/syntax.ts';
import type { Unmanaged } from '../../core/report.ts';
import { isSet, textAt } from '../../core/value.ts';

const COMPUTED = ['acl_id', 'dictionary_id', 'snippet_id'];
/** The provider's default is not zero or false, so leaving one out would change it. */
const DEFAULTED = /^(ssl_check_cert|priority|weight|quorum|retries|initial|threshold|max_conn|\w+_timeout)$/;
const COMMA_SEPARATED = ['client_key', 'http_methods'];

export function keepLive(keeping: Keeping): Edit[] {
  return [{ resource: keeping.resource, members: membersFor(keeping, dialectOf(keeping)) }];
}

function dialectOf({ resource, kept }: Keeping): Dialect {
  const isBeforeRenames = resource.type === 'fastly_service_v1';
  return {
    isWritten: ({ name, path }) => {
      if (COMPUTED.includes(name)) return false;
      // The provider refuses a level beside a codec.
      if (name === 'gzip_level' && textAt(kept, ...path.slice(0, -1), 'compression_codec')) return false;
      return DEFAULTED.test(name) || (isBeforeRenames && name === 'auto_loadbalance') || undefined;
    },
    splitKey: ([collection], key) => {
      const [ip = '', subnet] = key.split('/');
      return collection === 'entry' ? { ip, ...(subnet && { subnet }) } : undefined;
    },
    respell: (written, { name, field, value }) => {
      if (COMPUTED.includes(name)) return note(`Fastly chooses ${written.name}. A refresh records the new one.`);
      if (name === 'package') return note('Another package is live. Point the code at the build that was uploaded.');
      if (COMMA_SEPARATED.includes(name) && isSet(value)) return { ...written, value: value.members.join(',') };
      if (name === 'bot_management') return { ...written, remark: 'Before provider 9.0 this is a flag.' };
      return isBeforeRenames ? { ...written, name: field.formerly?.[0] ?? name } : written;
    },
  };
}

export function importable({ id, kind }: Unmanaged): Importable {
  return kind === 'compute'
    ? { type: 'fastly_service_compute', token: 'fastly:index/serviceCompute:ServiceCompute', id }
    : { type: 'fastly_service_vcl', token: 'fastly:index/serviceVcl:ServiceVcl', id };
}
