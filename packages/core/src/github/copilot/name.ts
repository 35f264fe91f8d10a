export const COPILOT = 'copilot';

/** Only the flag can ask for Copilot. A variable or a config file would make it a route that is taken unasked. */
export function asksForCopilot(chain: string | string[] | undefined): boolean {
  return [chain].flat().join().trim().toLowerCase() === COPILOT;
}
