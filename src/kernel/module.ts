/** The compiled kernel, which all threads share. */
import { readFileSync } from "node:fs";
import type { KernelExports } from "./abi.js";

/** Node has WebAssembly, but TypeScript declares it only along with the whole DOM. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: KernelExports };
};

let compiled: object | undefined;

export function kernelModule(): object {
  // The path also holds from the bundle in dist/bin/.
  compiled ??= new WebAssembly.Module(readFileSync(new URL("../kernel/kernel.wasm", import.meta.url)));
  return compiled;
}

/** Lets a worker use the main thread's module, and with it the code that V8 has already optimised. */
export function useKernelModule(module: object): void {
  compiled = module;
}

export function instantiate(): KernelExports {
  return new WebAssembly.Instance(kernelModule()).exports;
}
