/** Prompts rewrite canonical text without parsing it, so these are its corners. */
import { expect, it } from "vitest";
import { prompt } from "../../../dist/index.js";

const textOf = (problem: string, state?: string): string => prompt({ problem, state });

it("quotes each name of a grid that is no number", () => {
  const text = textOf(
    "Zoë. || 7: -1.5, 1234567890123, 0.1234567 | _: 10:30, a b, 5. | x, y: 3, .5, é2 || 1. It holds. {B1=C1}",
    "-1.5, 10:30, 3; 1234567890123, _, .5; 0.1234567, 5., é2 | 1",
  );
  expect(text).toContain(
    'The current state:\n[[7, "_", "x, y"],\n [-1.5, "10:30", 3],\n ["1234567890123", "", ".5"],\n ["0.1234567", "5.", "é2"]]\nApplied clues: [1]\n\n',
  );
  expect(text).toContain("\nx, y: 3, .5, é2\n\nThe clues are:\n1. It holds.\n\n");
});

it("shows a grid without a story or clues", () => {
  const text = textOf(" || a: 1, 2 | b: x, y ||");
  expect(text).toMatch(/^This is a logic grid puzzle\.\n\nFill/);
  expect(text).toContain('The start:\n[["a", "b"],\n [1, ""],\n [2, ""]]\nApplied clues: []\n\n');
});

it("lists each vertex's neighbours in order, or none", () => {
  expect(textOf("n=1 k=1")).toContain("are:\nv0: none\n\nThe start:\n[0]\n\n");
  const text = textOf("n=121 k=2 120-10 10-9 10-100");
  expect(text).toContain("\nv9: v10\nv10: v9, v100, v120\nv11: none\n");
  expect(text).toContain("\nv120: v10\n\n");
});

it("shows a hand's target, and a state of one term", () => {
  const text = textOf("-3 5 = 2", "(-3 + 5)");
  expect(text).toContain("Make exactly 2 from these numbers: -3, 5. ");
  expect(text).toContain("The start:\n['-3', '5']\n\nThe current state:\n['(-3 + 5)']\n\n");
});
