// What builder/scripts.py supplies, as far as these scripts use it.

declare module "emscripten-runtime" {
  interface Settings {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void;
    noInitialRun: boolean;
    preRun: [];
    API: object;
  }

  interface Runtime {
    HEAPU8: Uint8Array<ArrayBuffer>;
    FS: {
      mkdirTree(path: string): void;
      writeFile(path: string, data: Uint8Array, options: { canOwn: boolean }): void;
    };
    loadWebAssemblyModule(
      binary: Uint8Array,
      flags: { loadAsync: true },
    ): Promise<Record<`pisti_${"start" | "resume" | "call"}`, (...pointers: number[]) => number>>;
    growMemory(bytes: number): void;
    stringToNewUTF8(text: string): number;
    UTF8ToString(pointer: number): string;
    _sbrk(more: number): number;
    _free(pointer: number): void;
  }

  export default function createRuntime(settings: Settings): Promise<Runtime>;
}

declare module "xz-decompress" {
  export class XzReadableStream extends ReadableStream<Uint8Array> {
    constructor(packed: ReadableStream<Uint8Array>);
  }
}

/** The name of the engine's archive. */
declare const ENGINE: string;
