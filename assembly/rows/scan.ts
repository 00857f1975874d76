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

function takeString(span: Span): bool {
  if (!In.take(Char.Quote)) return false;
  span.start = In.at;
  span.end = In.at = inline.always(endOfPlainText(In.at));
  return In.take(Char.Quote);
}

function takeDigits(): bool {
  const start = In.at;
  while (In.atDigit()) In.at++;
  return In.at > start;
}

/** Takes a number without an exponent, `true`, `false` or `null`. */
function takeScalar(): bool {
  if (In.peek() > Char.Colon) return In.takeText("null") || In.takeText("true") || In.takeText("false");
  In.take(Char.Minus);
  if (!In.take(Char.Zero) && !takeDigits()) return false;
  return !In.take(Char.Dot) || takeDigits();
}

function takeKey(): Span {
  if (In.takeText('"problem"')) return problemSpan;
  if (In.takeText('"state"')) return stateSpan;
  if (In.takeText('"kind"')) return kindSpan;
  if (In.takeText('"id"')) return idSpan;
  // It may change a hand, which TypeScript sees to.
  if (In.takeText('"target"')) return changetype<Span>(0);
  return inline.always(takeString(otherSpan)) ? otherSpan : changetype<Span>(0);
}

function takeMember(): bool {
  const span = takeKey();
  if (changetype<usize>(span) === 0 || !In.take(Char.Colon)) return false;
  In.take(Char.Space);
  if (In.peek() === Char.Quote) return inline.always(takeString(span));
  span.start = 0;
  return span === otherSpan ? takeScalar() : In.takeText("null");
}

function takeObject(): bool {
  while (takeMember()) {
    if (!In.take(Char.Comma))
      return In.take(Char.CloseBrace) && kindSpan.start !== 0 && problemSpan.start !== 0;
    In.take(Char.Space);
  }
  return false;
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
