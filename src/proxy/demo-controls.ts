/** What a visitor may do to the simulated CDNs. */
export interface DemoControls {
  reset(): Promise<void>;
}
