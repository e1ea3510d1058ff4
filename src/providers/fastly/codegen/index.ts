// Where Fastly's Terraform and Pulumi code is not what the tables suggest.

import { siteOf } from '../../../core/codegen/address.ts';
import { type Edit, type Keeping, withSide } from '../../../core/codegen/keeping.ts';
import { withListed } from '../../../core/codegen/listed.ts';
import { type Dialect, membersFor, type Slot } from '../../../core/codegen/members.ts';
import { note } from '../../../core/codegen/syntax.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { inWrittenOrder, isSet, keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import { codeChangesWith } from '../../kit/codegen/code-changes.ts';
import { switchesProductOn } from '../compare/beside.ts';
import { isAlwaysWritten } from '../fields/always-written.ts';
import { defaultOf } from '../fields/defaults.ts';
import { platformOf } from '../kinds/index.ts';
import { FASTLY_KINDS } from '../kinds/table.ts';

const COMPUTED = ['acl_id', 'dictionary_id', 'snippet_id'];
const COMMA_SEPARATED = ['client_key', 'http_methods'];

export const codeChanges = codeChangesWith(keepLive, FASTLY_KINDS);

export function keepLive(keeping: Keeping): Edit[] {
  const { resource, differences, kept } = keeping;
  const settings = differences.filter(switchesProductOn).flatMap((difference) => settingsOf(difference, keeping));
  const whole = withListed({
    ...keeping,
    differences: [...differences, ...settings],
    kept: withSide(kept, settings, 'live'),
  });
  return [{ resource, members: membersFor(whole, dialectOf(whole)), warnings: differences.flatMap(levelWarning) }];
}

/** The block of a product is not valid without them. State has them where it has absorbed the product. */
function settingsOf({ path, severity }: Difference, { resource, beside, kept }: Keeping): Difference[] {
  const product = path.slice(0, -1);
  const live = beside?.find((one) => one.path.join() === product.join())?.fields ?? valueAt(kept, ...product);
  return keysAt(live)
    .filter((name) => name !== 'enabled' && (name !== 'traffic_ramp' || platformOf(resource) === 'vcl'))
    .map((name) => ({ path: [...product, name], kind: 'added', live: valueAt(live, name), severity }));
}

function levelWarning({ kind, path: [, name = ''], live }: Difference): string[] {
  return kind === 'added' && textAt(live, 'compression_codec') && valueAt(live, 'gzip_level') !== undefined
    ? [
        `Fastly refuses a gzip level beside a codec, so ${quoted(name)} gets none. The first plan shows it going to -1, which sends nothing.`,
      ]
    : [];
}

function dialectOf({ resource, kept }: Keeping): Dialect {
  const isBeforeRenames = resource.type === 'fastly_service_v1';
  return {
    isWritten: (slot) => {
      const { name, path } = slot;
      if (COMPUTED.includes(name) || isUnknownToProvider(slot, resource)) return false;
      if (name === 'gzip_level' && textAt(kept, ...path.slice(0, -1), 'compression_codec')) return false;
      if (name === 'auto_loadbalance' && isBeforeRenames) return true;
      // A path is a block, an element's key, any block inside that, and the attribute.
      const block = (path.length > 3 ? path[2] : path[0]) ?? '';
      return isAlwaysWritten(platformOf(resource), block, name) || undefined;
    },
    defaultOf: ({ name, path }) => (path.length === 3 ? defaultOf(path[0] ?? '', name) : undefined),
    splitKey: ([collection], key) => {
      const [ip = '', subnet] = key.split('/');
      return collection === 'entry' ? { ip, ...(subnet && { subnet }) } : undefined;
    },
    respell: (written, { name, field, value }) => {
      if (COMPUTED.includes(name)) return note(`Fastly chooses ${written.name}. A refresh records the new one.`);
      if (name === 'package') return note('Another package is live. Point the code at the build that was uploaded.');
      if (COMMA_SEPARATED.includes(name) && isSet(value)) return { ...written, value: inWrittenOrder(value).join(',') };
      if (name === 'bot_management') return { ...written, remark: 'Before provider 9.0 this is a flag.' };
      return isBeforeRenames ? { ...written, name: field.formerly?.[0] ?? name } : written;
    },
  };
}

/** Terraform records every attribute that its provider has, so the other blocks of a kind show which those are. */
function isUnknownToProvider({ name, path: [block = ''], field }: Slot, resource: Resource): boolean {
  if (name === 'format_version' && block === 'logging_bigquery') return true;
  if (!field.notInEveryRelease) return false;
  const others = keysAt(resource.fields, block);
  if (others.some((key) => valueAt(resource.fields, block, key, name) !== undefined)) return false;
  // Provider 7.0 dropped it, and Fastly still answers with it.
  if (name === 'geo_headers') return resource.type !== 'fastly_service_v1';
  return others.length > 0 && siteOf(resource).tool !== 'pulumi';
}
