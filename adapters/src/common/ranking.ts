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
