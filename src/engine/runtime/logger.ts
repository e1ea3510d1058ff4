export interface Logger {
  error(details: { err: unknown }, message: string): void;
}
