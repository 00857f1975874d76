// Writes src/kernel/abi.ts, TypeScript's copy of the kernel's enums, limits and exports.
import { writeFileSync } from "node:fs";
import ts from "typescript";

const program = ts.createProgram(["assembly/index.ts"], { noLib: true, types: [] });
const checker = program.getTypeChecker();

/** The declarations that a file exports, also from other files. @param {string} path */
function exportsOf(path) {
  const module = checker.getSymbolAtLocation(/** @type {ts.SourceFile} */ (program.getSourceFile(path)));
  return checker.getExportsOfModule(/** @type {ts.Symbol} */ (module)).flatMap((symbol) => {
    const isAlias = symbol.flags & ts.SymbolFlags.Alias;
    return (isAlias ? checker.getAliasedSymbol(symbol) : symbol).valueDeclaration ?? [];
  });
}

/** @param {ts.TypeNode | undefined} type */
function typeText(type) {
  return (type?.getText() ?? "")
    .replace(/^([iuf](8|16|32|64)|usize)$/, "number")
    .replace(/^bool$/, "boolean");
}

const shared = exportsOf("assembly/abi.ts").flatMap((node) => {
  if (ts.isEnumDeclaration(node)) return node.getText().replace("const enum", "enum");
  const isLimit = ts.isVariableDeclaration(node) && node.name.getText().startsWith("MAX_");
  return isLimit ? `export const ${node.name.getText()} = ${node.initializer?.getText()};` : [];
});

const members = exportsOf("assembly/index.ts").map((node) => {
  const name = ts.getNameOfDeclaration(node)?.getText();
  if (!ts.isFunctionDeclaration(node)) return `  ${name}: { readonly value: number };`;
  const parameters = node.parameters.map((one) => `${one.name.getText()}: ${typeText(one.type)}`);
  return `  ${name}(${parameters.join(", ")}): ${typeText(node.type)};`;
});

writeFileSync(
  "src/kernel/abi.ts",
  `// scripts/abi.mjs writes this file from assembly/.

${shared.join("\n\n")}

export interface KernelExports {
  memory: { readonly buffer: ArrayBuffer };
${members.join("\n")}
}
`,
);
