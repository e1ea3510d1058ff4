import { z } from 'zod';

export const FileSettings = z.strictObject({
  type: z.literal('file').describe('States on this machine.'),
  path: z
    .string()
    .min(1)
    .describe('A state file, a folder to search, a glob such as envs/*/terraform.tfstate, or - for standard input.'),
});
export type FileSettings = z.infer<typeof FileSettings>;
