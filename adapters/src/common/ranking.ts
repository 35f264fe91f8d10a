/** Every effort that some tool takes, lowest first. */
export const EFFORTS = ['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max', 'ultra'] as const;

/** The highest effort on offer that is not above the one asked for, or else the lowest on offer. */
export function clampEffort(effort: string, offered: readonly string[] | undefined): string {
  if (!offered || offered.includes(effort)) return effort;
  const rank = (level: string) => (EFFORTS as readonly string[]).indexOf(level);
  const levels = EFFORTS.filter((level) => offered.includes(level));
  return levels.findLast((level) => rank(level) <= rank(effort)) ?? levels[0] ?? effort;
}

const SPECIAL =
  /[:~](?!\d)|\b(image|vision|vl|audio|omni|tts|robotics|research|safeguard|cyber|healthcare|exp|free)\b|gpt-.*-pro\b/;
const SMALL = /\b(flash|mini|nano|lite|small|fast|highspeed|haiku|luna|gemma|ministral|oss|[1-3]?\db)\b/;
const MIDDLE = /\b(sonnet|medium)\b(?!$)/;
const FLAGSHIP = /\b(opus|pro|max|large)\b/;

/** Versions are decimals: Grok 4.20 came before 4.3. Dates and parameter counts are no versions. */
function versionOf(name: string): number {
  const [, major = 0, minor = 0] = name.match(/(?<!\d)(\d{1,2})(?![\db])(?:[.-](\d{1,2})(?![\db]))?/) ?? [];
  return Number(`${major}.${minor}`);
}

function meritsOf(id: string): number[] {
  const name = id.toLowerCase().replace(/[^~]*\//, '');
  const size = [SPECIAL, SMALL, MIDDLE, /^/].findIndex((pattern) => pattern.test(name));
  return [size, versionOf(name), Number(FLAGSHIP.test(name)), -name.split('-').length];
}

/** Orders the ids of one family: full-size before small, then the newest, then the plainest name. */
export function byMerit(a: string, b: string): number {
  const ofB = meritsOf(b);
  return meritsOf(a).reduce((order, merit, index) => order || (ofB[index] ?? 0) - merit, 0);
}
