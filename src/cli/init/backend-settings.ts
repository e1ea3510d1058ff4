import { isObject, type JsonObject } from '../../core/value/json.ts';

const BLOCKS = ['assume_role', 'endpoints', 'workspaces'];

const SECRET =
  /^(access_key|secret_key|token|sse_customer_key|sas_token|client_secret|credentials|access_token|encryption_key|password|the credentials in .*)$/;

/** They bear on writing, on locking, or on checks that Terraform makes for itself. */
const NOT_FOR_READING =
  /^(acl|encrypt|kms_\w+|skip_\w+|\w*retr(y|ies)\w*|(un)?lock_(address|method)|update_method|snapshot|resource_group_name|subscription_id|iam_endpoint|endpoints\.iam|awssdk|no_tmp_dir)$/;

/** A backend's settings, which remember those that were carried over so that none is dropped in silence. */
export class BackendSettings {
  /** Those of a block are named with a dot. */
  readonly #left: Map<string, unknown>;

  constructor(config: JsonObject) {
    this.#left = new Map(Object.entries(config).flatMap(([name, value]) => flattened(name, value)));
  }

  /** The first of these spellings that is set. */
  take(...names: string[]): unknown {
    const name = names.find((one) => isSet(this.#left.get(one)));
    return name && this.takeAsItIs(name);
  }

  /** For a setting where empty or false is not the same as unset. */
  takeAsItIs(name: string): unknown {
    const value = this.#left.get(name);
    this.#left.delete(name);
    return value ?? undefined;
  }

  pick(...names: string[]): JsonObject {
    return Object.fromEntries(names.map((name) => [name, this.take(name)]));
  }

  /** For a setting, or a part of one, that was taken and then could not be used. */
  leave(name: string): void {
    this.#left.set(name, true);
  }

  /** Names, and never values. */
  notes(): string[] {
    const names = [...this.#left].filter(([, value]) => isSet(value)).map(([name]) => name);
    const groups = [
      [
        names.filter((name) => !SECRET.test(name) && !NOT_FOR_READING.test(name)),
        'Not carried over, because the source has no such setting',
      ],
      [
        names.filter((name) => SECRET.test(name)),
        'Not carried over, because the file holds no secrets. Give the source { env: VARIABLE } or { file: PATH } for',
      ],
      [names.filter((name) => NOT_FOR_READING.test(name)), 'Not carried over, and not needed for reading'],
    ] as const;
    return groups.flatMap(([group, why]) => (group.length > 0 ? `${why}: ${group.join(', ')}.` : []));
  }
}

/** A block is recorded as an object, or as a list of one. */
function flattened(name: string, value: unknown): [string, unknown][] {
  const block = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (!BLOCKS.includes(name) || !isObject(block)) return [[name, value]];
  return Object.entries(block).map(([inner, one]) => [`${name}.${inner}`, one]);
}

function isSet(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}
