import { Char, In } from "../text/input";

/** Where a string's content lies. `start` is 0 when the row has no such string. */
@unmanaged
export class Span {
  start: usize = 0;
  end: usize = 0;
}

export const kindSpan = changetype<Span>(memory.data(offsetof<Span>(), 4));
export const problemSpan = changetype<Span>(memory.data(offsetof<Span>(), 4));
export const stateSpan = changetype<Span>(memory.data(offsetof<Span>(), 4));
export const idSpan = changetype<Span>(memory.data(offsetof<Span>(), 4));
const otherSpan = changetype<Span>(memory.data(offsetof<Span>(), 4));

/** Finds the first quote, backslash, control code or byte above ASCII. A newline always comes. */
function endOfPlainText(from: usize): usize {
  const quotes = i8x16.splat(<i8>Char.Quote);
  const backslashes = i8x16.splat(<i8>Char.Backslash);
  const spaces = i8x16.splat(<i8>Char.Space);
  let at = from;
  while (true) {
    const bytes = v128.load(at);
    const marks = v128.or(i8x16.eq(bytes, quotes), i8x16.eq(bytes, backslashes));
    const stops = i8x16.bitmask(v128.or(marks, i8x16.lt_s(bytes, spaces)));
    if (stops !== 0) return at + ctz(stops);
    at += 16;
  }
}

// The readers below take an address and give the one after what they read, or `REFUSED`. That keeps
// the cursor in a register, where `In.at` would go through memory at every step.
const REFUSED: usize = 0;

function byteAt(at: usize): i32 {
  return load<u8>(at);
}

function skipDigits(from: usize): usize {
  let at = from;
  while (<u32>(byteAt(at) - Char.Zero) <= 9) at++;
  return at > from ? at : REFUSED;
}

/** Skips a number without an exponent, `true`, `false` or `null`. */
function skipScalar(from: usize): usize {
  if (byteAt(from) > Char.Colon) {
    if (In.isAt(from, "null") || In.isAt(from, "true")) return from + 4;
    return In.isAt(from, "false") ? from + 5 : REFUSED;
  }
  let at = from + usize(byteAt(from) === Char.Minus);
  at = byteAt(at) === Char.Zero ? at + 1 : inline.always(skipDigits(at));
  return at !== REFUSED && byteAt(at) === Char.Dot ? skipDigits(at + 1) : at;
}

/** Whether a key is a word in another case. The word's letters are the bytes of a number, the first lowest. */
function isInAnyCase(at: usize, word: u64, length: i32): bool {
  return ((load<u64>(at) | 0x2020202020202020) & ((u64(1) << (8 * length)) - 1)) === word;
}

const ID: u64 = 0x6469;
const STATE: u64 = 0x6574617473;
const GET: u64 = 0x746567;
const GOAL: u64 = 0x6c616f67;
const GTS: u64 = 0x737467;
const GROUND: u64 = 0x646e756f7267;

/** Whether a key may name a target or a ground truth, either of which changes the problem. All have a `g`. */
function mayChangeProblem(key: usize, length: usize): bool {
  for (let from: usize = 0; from < length; from += 16) {
    const lower = v128.or(v128.load(key + from), i8x16.splat(0x20));
    let places = i8x16.bitmask(i8x16.eq(lower, i8x16.splat(0x67)));
    for (; places !== 0; places &= places - 1) {
      const at = key + from + <usize>ctz(places);
      if (at >= key + length) break;
      if (isInAnyCase(at, GET, 3) || isInAnyCase(at, GOAL, 4)) return true;
      if (isInAnyCase(at, GTS, 3) || isInAnyCase(at, GROUND, 6)) return true;
    }
  }
  return false;
}

/** Gives the span that records a key's value, or a null span for a key that the kernel must leave to TypeScript. */
function spanOf(key: usize, length: usize): Span {
  if (length === 2 && In.isAt(key, "id")) return idSpan;
  if (length === 4 && In.isAt(key, "kind")) return kindSpan;
  if (length === 5 && In.isAt(key, "state")) return stateSpan;
  if (length === 7 && In.isAt(key, "problem")) return problemSpan;
  const isOwn = (length === 2 && isInAnyCase(key, ID, 2)) || (length === 5 && isInAnyCase(key, STATE, 5));
  return isOwn || inline.always(mayChangeProblem(key, length)) ? changetype<Span>(0) : otherSpan;
}

function skipMember(from: usize): usize {
  if (byteAt(from) !== Char.Quote) return REFUSED;
  const keyEnd = inline.always(endOfPlainText(from + 1));
  const span = inline.always(spanOf(from + 1, keyEnd - from - 1));
  if (changetype<usize>(span) === 0 || byteAt(keyEnd) !== Char.Quote || byteAt(keyEnd + 1) !== Char.Colon)
    return REFUSED;
  let at = keyEnd + 2;
  if (byteAt(at) === Char.Space) at++;
  if (byteAt(at) === Char.Quote) {
    span.start = at + 1;
    span.end = at = inline.always(endOfPlainText(at + 1));
    return byteAt(at) === Char.Quote ? at + 1 : REFUSED;
  }
  span.start = 0;
  if (span === otherSpan) return inline.always(skipScalar(at));
  return In.isAt(at, "null") ? at + 4 : REFUSED;
}

function takeObject(): bool {
  let at = In.at;
  while (true) {
    at = inline.always(skipMember(at));
    if (at === REFUSED) return false;
    if (byteAt(at) !== Char.Comma) break;
    if (byteAt(++at) === Char.Space) at++;
  }
  In.at = at;
  return In.take(Char.CloseBrace) && kindSpan.start !== 0 && problemSpan.start !== 0;
}

/**
 * Takes one line: a bare problem, or a flat JSON object of plain ASCII, as finestep and Python write
 * them. It accepts nothing that `JSON.parse` would refuse or read otherwise.
 */
export function scanLine(): bool {
  kindSpan.start = problemSpan.start = stateSpan.start = idSpan.start = 0;
  if (In.take(Char.OpenBrace)) {
    if (!takeObject()) return false;
  } else {
    problemSpan.start = In.at;
    problemSpan.end = In.at = endOfPlainText(In.at);
  }
  In.take(Char.Return);
  return In.take(Char.Newline);
}
