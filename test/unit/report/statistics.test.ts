import { describe, expect, it } from "vitest";
import { intervalOver, passAt } from "../../../dist/report/statistics.js";

const near = (value: number): unknown => expect.closeTo(value, 4);

describe("statistics", () => {
  const singles = (right: number, wrong: number) =>
    [
      { samples: 1, right: 0, questions: wrong },
      { samples: 1, right: 1, questions: right },
    ].filter(({ questions }) => questions > 0);

  it("gives Wilson's interval for one sample a question", () => {
    // Each end p solves (81/263 - p)^2 = z^2 p (1 - p) / 263.
    const ends = intervalOver(singles(81, 182)) ?? [];
    expect(ends).toEqual([near(0.2553), near(0.3662)]);
    for (const p of ends) expect((81 / 263 - p) ** 2).toBeCloseTo((1.959964 ** 2 * p * (1 - p)) / 263, 8);
  });

  it("does not narrow the interval for samples that only repeat each other", () => {
    for (const [right, wrong] of [
      [7, 13],
      [0, 20],
    ]) {
      const repeated = singles(right, wrong).map((one) => ({ ...one, samples: 50, right: 50 * one.right }));
      expect(intervalOver(repeated)).toEqual(intervalOver(singles(right, wrong))?.map(near));
    }
  });

  it("gives as pass@k the share of all subsets of k samples that hold a right one", () => {
    const bits = (mask: number): number => mask.toString(2).replaceAll("0", "").length;
    for (let right = 0; right <= 6; right++) {
      const passes = passAt([{ samples: 6, right, questions: 3 }]);
      expect(Object.keys(passes)).toEqual(["1", "2", "4", "5", "6"]);
      for (const [k, pass] of Object.entries(passes)) {
        const subsets = [...Array(64).keys()].filter((mask) => bits(mask) === Number(k));
        expect(pass).toBeCloseTo(subsets.filter((mask) => mask % 2 ** right > 0).length / subsets.length, 12);
      }
    }
  });
});
