// What happens to a file between the tool that prints it and the disk.

/** `>` in Windows PowerShell 5.1: UTF-16LE with a byte order mark, and CRLF. */
export function savedByPowerShell(text: string): Uint8Array {
  const windows = `\ufeff${text}\n`.replaceAll('\n', '\r\n');
  const view = new DataView(new ArrayBuffer(windows.length * 2));
  for (let at = 0; at < windows.length; at++) view.setUint16(at * 2, windows.charCodeAt(at), true);
  return new Uint8Array(view.buffer);
}

/** Terragrunt's output with its log merged in, every line under its unit's prefix. */
export function printedByTerragrunt(text: string, unit = 'cdn'): string {
  const line = (level: string, message: string): string => `\x1b[90m09:15:02.114 \x1b[0m${level} ${message}\n`;
  const output = text.split('\n').map((content) => line('STDOUT', `[${unit}] \x1b[36mterraform: \x1b[0m${content}`));
  return line('INFO  ', `Running in {${unit}}`) + output.join('');
}

/** The output of a step that runs Terraform through an old wrapper, which repeats it in a debug line. */
export function printedByActionWrapper(text: string): string {
  return `[command]/opt/terraform-bin state pull\n${text}\n::debug::stdout: ${text.replaceAll('\n', '%0A')}\n::debug::exitcode: 0\n`;
}
