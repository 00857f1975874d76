/** Takes Markdown, LaTeX and typography out of a model's text, so that each kind reads one plain form. */

const HAS_MARKUP = /[^\n -~]|[\\$`<]|\*\*| {2}/;

const SYMBOLS: Record<string, string | undefined> = {
  times: "*",
  cdot: "*",
  ast: "*",
  div: "/",
  slash: "/",
  neq: "!=",
  approx: "=",
  to: "->",
  mapsto: "->",
  rightarrow: "->",
  Rightarrow: "->",
  hline: "",
  displaystyle: "",
  quad: " ",
  qquad: " ",
  lbrace: "{",
  rbrace: "}",
};
/** Commands whose one argument stands for itself. */
const WRAPPER = /^(?:text\w*|math\w+|boxed|fbox|boldsymbol|bm|underline|emph|operatorname)$/;
const SIZER = /^(?:left|right|[bB]igg?[lrm]?)$/;
const LATEX =
  /\\begin\{\w+\*?\}(?:\{[clr| ]+\})?|\\end\{\w+\*?\}|\\\\|\\(?:text)?color\{\w+\}|\\[dtc]?frac ?(\d) ?(\d)|\\([a-zA-Z]+)( ?\{)?|\\(.)|\} ?\{|[{}]/g;
const ESCAPES: Record<string, string | undefined> = {
  "(": " ",
  ")": " ",
  "[": " ",
  "]": " ",
  ",": " ",
  ";": " ",
  ":": " ",
  "!": "",
};

const TYPOGRAPHY: readonly [RegExp, string][] = [
  [/[×✕✖·⋅∗∙]\ufe0f?/g, "*"],
  [/[÷∕⁄➗]/g, "/"],
  [/[−‐‑‒–]/g, "-"],
  [/[→⇒↦⟶]/g, "->"],
  [/←/g, "<-"],
  [/[“”]/g, '"'],
  [/[‘’]/g, "'"],
  [/[⁰¹²³⁴-⁹]+/g, "^"],
  [/[│┃║]/g, "|"],
  [/\p{Cf}|\r/gu, ""],
];
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const FULL_WIDTH_OFFSET = 0xfee0;

/** Fences, code spans, maths delimiters, tags, and the special tokens of chat templates. */
const WRAPPING = /```[a-z]*(?=\s)|[`$]|<\|[^<>\n]{0,40}\|>|<\/?[a-z_|]{1,40}>/gi;
/** Two stars are a power only between operands, spaced alike on both sides. */
const BOLD = /([\d)]\*\*(?=-?[\d(])|[\d)] \*\* (?=-?[\d(]))|\*\*/g;

const NUMERATOR = ")/";

function withoutLatex(text: string): string {
  /** What each open brace becomes when it closes. */
  const closers: string[] = [];
  const open = (opener: string, closer: string): string => {
    closers.push(closer);
    return opener;
  };
  const plain = text.replace(
    LATEX,
    (token, top?: string, bottom?: string, name?: string, brace?: string, escaped?: string) => {
      if (top !== undefined) return `(${top}/${bottom})`;
      if (escaped !== undefined) return ESCAPES[escaped] ?? escaped;
      if (name !== undefined) {
        if (brace && name.endsWith("frac")) return open("((", NUMERATOR);
        if (brace && WRAPPER.test(name)) return open("", "");
        return (SIZER.test(name) ? "" : (SYMBOLS[name] ?? `\\${name}`)) + (brace ? open("{", "}") : "");
      }
      if (token[0] === "\\") return token.includes("color") ? "" : "\n";
      if (token === "{") return open("{", "}");
      const closer = closers.pop() ?? "";
      if (token === "}") return closer;
      return closer + (closer === NUMERATOR ? open("(", "))") : open("{", "}"));
    },
  );
  return plain.replace(/\(\((-?\d+)\)\/\((\d+)\)\)/g, "($1/$2)");
}

export function plainText(text: string): string {
  if (!HAS_MARKUP.test(text)) return text;
  let plain = text.replace(WRAPPING, " ").replace(BOLD, (_, power?: string) => power ?? "");
  if (/[^\n -~]/.test(plain)) {
    for (const [pattern, sign] of TYPOGRAPHY) plain = plain.replace(pattern, sign);
    plain = plain.replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET));
  }
  if (plain.includes("\\")) plain = withoutLatex(plain);
  return plain.replace(/[^\S\n]{2,}|[^\S\n ]/g, " ");
}
