// What is said of infrastructure code, by whoever reads it, changes it or shows it.
import { z } from 'zod';
import type { Expression } from '../codegen/syntax.ts';

/** The files of a repository at one moment. Paths are relative to its top, with forward slashes. */
export interface CodeTree {
  /** A commit, or for a folder a hash that moves when a file does. */
  revision: string;
  /** The names of the files directly in a folder. */
  list(folder: string): Promise<string[]>;
  /** Undefined when there is no such file. Throws a `Failure` for one that is too large, or leads outside. */
  read(path: string): Promise<string | undefined>;
}

/** Where one state's code starts, and the variables that it is applied with. */
export interface CodeRoot {
  module: string;
  /** From the top of the repository, and read after those that Terraform loads by itself. */
  varFiles: readonly string[];
  workspace?: string;
}

export const CodeLocation = z.object({
  file: z.string(),
  line: z.number(),
  /** That line at the repository's host. */
  url: z.url({ protocol: /^https?$/ }).optional(),
});
export type CodeLocation = z.infer<typeof CodeLocation>;

/**
 * One step into a resource as its provider spells it: the name of an attribute, of a block or of a map's item; an
 * index; the element of a list, or the repeated block, that has these attributes; or the member with this value.
 * A step into an attribute that holds JSON text goes on inside the document.
 */
export type CodeStep = string | number | { having: Readonly<Record<string, string>> } | { member: string };

/** What the code must say at one place in one resource instance. */
export interface CodeChange {
  address: string;
  /** Empty for the whole instance. */
  path: readonly CodeStep[];
  /** Absent when it is to go. */
  value?: Expression;
  /** It is written as a block. */
  isBlock?: boolean;
  /** How many of the first steps lead into blocks, for when the code lacks one of those too. */
  blockDepth?: number;
}

/** `before` is absent for a new file. */
export interface FileChange {
  path: string;
  before?: string;
  after: string;
}
