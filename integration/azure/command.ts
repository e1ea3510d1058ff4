import { execFile } from 'node:child_process';

export interface Outcome {
  readonly exit: number | string;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Place {
  readonly cwd: string;
  /** The whole environment, so that no real credential or proxy gets in. */
  readonly env: Readonly<Record<string, string>>;
}

export function execute(program: string, args: readonly string[], place: Place): Promise<Outcome> {
  return new Promise((resolve) => {
    execFile(
      program,
      args,
      { ...place, timeout: 300_000, killSignal: 'SIGINT', maxBuffer: 2 ** 26 },
      (error, stdout, stderr) => resolve({ exit: error ? (error.code ?? 'killed') : 0, stdout, stderr }),
    );
  });
}
