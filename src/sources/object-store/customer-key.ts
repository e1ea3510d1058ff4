import { Failure } from '../../core/failure.ts';

const KEY_BYTES = 32;

/** A key that the customer supplies with each read, as Terraform takes it. `setting` names where it came from. */
export function customerKey(text: string, setting: string): Buffer {
  const key = Buffer.from(text, 'base64');
  if (key.length === KEY_BYTES && key.toString('base64') === text.trim()) return key;
  throw new Failure(`${setting} must be ${KEY_BYTES} bytes in base64, which is 44 characters.`);
}
