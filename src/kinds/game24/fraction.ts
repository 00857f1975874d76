/** Exact fractions of any size. */

/** In lowest terms, with a positive `bottom`. */
export interface Fraction {
  top: bigint;
  bottom: bigint;
}

export type Operator = "+" | "-" | "*" | "/";

export function fraction(top: bigint, bottom = 1n): Fraction {
  if (bottom === 1n) return { top, bottom };
  let divisor = top;
  for (let rest = bottom; rest !== 0n; ) [divisor, rest] = [rest, divisor % rest];
  if (divisor < 0n !== bottom < 0n) divisor = -divisor;
  return { top: top / divisor, bottom: bottom / divisor };
}

/** Nothing for a division by zero. */
export function calculate(a: Fraction, operator: Operator, b: Fraction): Fraction | undefined {
  if (a.bottom === 1n && b.bottom === 1n && operator !== "/") {
    const top = operator === "+" ? a.top + b.top : operator === "-" ? a.top - b.top : a.top * b.top;
    return { top, bottom: 1n };
  }
  switch (operator) {
    case "+":
      return fraction(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);
    case "-":
      return fraction(a.top * b.bottom - b.top * a.bottom, a.bottom * b.bottom);
    case "*":
      return fraction(a.top * b.top, a.bottom * b.bottom);
    case "/":
      return b.top === 0n ? undefined : fraction(a.top * b.bottom, a.bottom * b.top);
  }
}

export function compare(a: Fraction, b: Fraction): number {
  const difference = a.top * b.bottom - b.top * a.bottom;
  return difference < 0n ? -1 : Number(difference > 0n);
}

export function formatFraction({ top, bottom }: Fraction): string {
  return bottom === 1n ? `${top}` : `${top}/${bottom}`;
}
