/** Every effort that some tool takes, lowest first. */
export const EFFORTS = ['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max', 'ultra'] as const;

/** The highest effort on offer that is not above the one asked for, or else the lowest on offer. */
export function clampEffort(effort: string, offered: readonly string[] | undefined): string {
  if (!offered || offered.includes(effort)) return effort;
  const rank = (level: string) => (EFFORTS as readonly string[]).indexOf(level);
  const levels = EFFORTS.filter((level) => offered.includes(level));
  return levels.findLast((level) => rank(level) <= rank(effort)) ?? levels[0] ?? effort;
}
