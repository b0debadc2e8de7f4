// When a limit ends, from the words in which providers say it.

const LEAD = String.raw`(?:try again|retry(?:ing)?|resets?|available again|please wait)`;
const PART = String.raw`(\d+(?:\.\d+)?) ?(ms|milliseconds?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])`;
const UNIT_MS: Record<string, number> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
const DAY_MS = 86_400_000;

const AFTER = new RegExp(String.raw`${LEAD} (?:in |after )?~?((?:${PART}(?:,? and|,)? ?)+)`, 'i');
const HEADER = /retry[-_]after["':= ]+(\d+)\b/i;
const EPOCH = /(?:resets?_?at["':= ]+|limit reached\|)(\d{10})\b/i;
const STAMP = new RegExp(String.raw`${LEAD}\D{1,12}(\d{4}-\d\d-\d\d[T ][\d:.]*\d(?:Z|[+-]\d\d:?\d\d)?)`, 'i');
const CLOCK = new RegExp(
  String.raw`${LEAD} (?:at |on )?(?:([a-z]{3})[a-z]* (\d\d?)(?:st|nd|rd|th)?,? (?:\d{4},? )?(?:at )?)?(\d\d?)(?=:\d\d| ?[ap]m)(?::(\d\d))? ?([ap]m)?(?: \(?(UTC|\w+/[\w/-]+))?`,
  'i',
);
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** Milliseconds since 1970, if the text states a time. */
export function resetTime(text: string, now = Date.now()): number | undefined {
  const [epoch, stamp, after, seconds] = [EPOCH, STAMP, AFTER, HEADER].map((pattern) => pattern.exec(text)?.[1]);
  if (epoch) return Number(epoch) * 1000;
  if (stamp) return Date.parse(stamp) || undefined;
  if (after) return now + duration(after);
  if (seconds) return now + Number(seconds) * 1000;
  const clock = CLOCK.exec(text);
  return clock ? nextTime(clock, now) : undefined;
}

function duration(text: string): number {
  const parts = [...text.toLowerCase().matchAll(new RegExp(PART, 'g'))];
  const ms = (unit: string) => (/^(ms|milli)/.test(unit) ? 1 : (UNIT_MS[unit.charAt(0)] ?? 0));
  return Math.ceil(parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * ms(unit), 0));
}

/** The next moment at which a wall clock, in the named zone or else in this one, shows that time. */
function nextTime([, month, day, hour, minute, half, zone]: RegExpExecArray, now: number): number {
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour);
  const wallNow = now + zoneOffset(now, zone);
  const wall = new Date(wallNow);
  const monthIndex = MONTHS.indexOf(month?.toLowerCase() ?? '');
  if (monthIndex >= 0) wall.setUTCMonth(monthIndex, Number(day));
  // The stated minute is rounded down, so the limit may last to its end.
  wall.setUTCHours(hours, Number(minute ?? 0), 59, 0);
  if (monthIndex < 0 && wall.getTime() < wallNow) wall.setUTCDate(wall.getUTCDate() + 1);
  if (wall.getTime() < wallNow - DAY_MS) wall.setUTCFullYear(wall.getUTCFullYear() + 1);
  return wall.getTime() - zoneOffset(wall.getTime(), zone);
}

function zoneOffset(time: number, timeZone?: string): number {
  try {
    const wall = Date.parse(`${new Date(time).toLocaleString('sv', { timeZone }).replace(' ', 'T')}Z`);
    return Math.round((wall - time) / 60_000) * 60_000;
  } catch {
    return zoneOffset(time); // no such zone
  }
}
