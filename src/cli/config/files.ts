import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { explain, Failure } from '../../core/failure.ts';
import { formOf } from '../../core/file-form.ts';
import type { SecretRef } from '../../core/secrets/secret-ref.ts';
import { decodeText } from '../../core/text/decode.ts';
import type { Environment } from '../../providers/provider.ts';
import { fileFailure } from '../../sources/file/file-failure.ts';
import { parseConfiguration } from './parse.ts';
import type { Configuration } from './schema.ts';

export const USUAL_NAMES = ['driftline.yaml', 'driftline.yml'] as const;

export interface ConfigurationFile {
  /** Absent when there is no file, and everything is at its default. */
  name?: string;
  /** Relative paths in it start here. */
  folder: string;
  configuration: Configuration;
}

export function loadConfiguration(
  name: string | undefined = USUAL_NAMES.find((usual) => existsSync(usual)),
): ConfigurationFile {
  if (name === undefined) return { folder: resolve('.'), configuration: {} };
  return { name, folder: dirname(resolve(name)), configuration: parseConfiguration(readText(name), name) };
}

export function readText(path: string): string {
  try {
    const bytes = readBytes(path);
    const text = decodeText(bytes);
    if (text === undefined) throw new Failure(`It is ${formOf(bytes)}. Save it as UTF-8 text.`);
    return text.replace(/\r\n?/g, '\n');
  } catch (error) {
    throw new Failure(`${path}: ${explain(error)}`);
  }
}

export function readIfThere(path: string): string | undefined {
  const resolved = resolvePath('.', path);
  return existsSync(resolved) ? readText(resolved) : undefined;
}

export function resolvePath(folder: string, path: string): string {
  return /^~[/\\]/.test(path) ? join(homedir(), path.slice(2)) : resolve(folder, path);
}

export function revealSecret(secret: SecretRef, folder: string, environment: Environment): string {
  if ('file' in secret) return readText(resolvePath(folder, secret.file)).replace(/\n+$/, '');
  const value = environment[secret.env];
  // A token written where its variable's name belongs must not be shown, and tokens are rarely all capitals.
  const variable = /^[A-Z0-9_]+$/.test(secret.env) ? `The variable ${secret.env}` : 'A variable';
  if (value === undefined) throw new Failure(`${variable}, which the configuration names, is not set.`);
  return value;
}

function readBytes(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    return fileFailure(error);
  }
}
