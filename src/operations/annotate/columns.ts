import type { Annotation } from "../../types.js";
import { VERDICT } from "../verify/columns.js";

/** An annotation with every column. */
export const ANNOTATION: Required<Annotation> = {
  ...VERDICT,
  claims: [{ start: 0, end: 1, type: "state", assumed: true, valid: true, possible: true, solvable: true }],
  first_error: 1,
  blame: 1,
  solved_at: 1,
  backtracks: 0,
  repeats: 0,
  read_to_end: true,
  text: "",
};

export const CREDITED: Required<Annotation> = {
  ...ANNOTATION,
  claims: [{ ...ANNOTATION.claims[0], credit: 0.5 }],
};

export const ANNOTATION_COLUMNS = Object.keys(ANNOTATION);
