// Compiles the WebAssembly, and calls it.
import { Cursor, type Read } from './structs.js';
import gzippedInBase64 from './wasm.js';

export class CellbakeError extends Error {
  override name = 'CellbakeError';
}

/** Text and arrays are copied in for the length of the call, and `undefined` is the null pointer. */
type Argument = number | boolean | undefined | string | ArrayBufferView;
type Callback = (first: number, second: number) => number | boolean;

/** No struct that a call fills in is larger. */
const answerSize = 512;
const utf8 = new TextEncoder();

let compiling: Promise<void> | undefined;
let module: WebAssembly.Module | undefined;

/** Compiles the loader, once. It lies inside the script, so no bundler or server has to know of it. */
export function compile(): Promise<void> {
  return (compiling ??= (async () => {
    const text = atob(gzippedInBase64);
    const gzipped = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
    const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream('gzip'));
    module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  })());
}

/** An instance of the loader. WebAssembly's memory never shrinks, so each map has its own. */
export class Native {
  readonly memory: WebAssembly.Memory;
  private readonly functions: Record<string, (...numbers: (number | boolean)[]) => number>;
  private readonly answer: number;
  private callback: Callback | undefined;
  private isCallingBack = false;

  constructor() {
    if (!module) throw new CellbakeError('the loader is not compiled yet; use `await openMap(…)`');
    const clock = (_id: number, _precision: bigint, nanoseconds: number) => {
      new DataView(this.memory.buffer).setBigInt64(nanoseconds, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    };
    const callBack: Callback = (first, second) => this.callback?.(first, second) ?? 0;
    const { exports } = new WebAssembly.Instance(module, {
      cellbake: { blocks: callBack, cost: callBack },
      env: { emscripten_notify_memory_growth: () => undefined },
      wasi_snapshot_preview1: { clock_time_get: clock },
    });
    this.memory = exports.memory as WebAssembly.Memory;
    this.functions = exports as typeof this.functions;
    this.functions._initialize();
    this.answer = this.functions.malloc(answerSize);
  }

  read<Thing>(read: Read<Thing>, at: number): Thing {
    return read(new Cursor(this.memory, at));
  }

  /** For a function that cannot fail. */
  ask(name: string, ...numbers: number[]): number {
    return this.functions[name](...numbers);
  }

  /** Gives `finish` the result and the arguments as C got them, before those are freed. */
  call<Thing>(name: string, given: Argument[], finish: (result: number, passed: number[]) => Thing): Thing {
    this.requireIdle();
    const copies: number[] = [];
    try {
      const passed = given.map((argument) => {
        if (typeof argument === 'string') argument = utf8.encode(argument + '\0');
        if (!ArrayBuffer.isView(argument)) return Number(argument ?? 0);
        const copy = this.functions.malloc(argument.byteLength);
        if (!copy) throw new CellbakeError('out of memory');
        copies.push(copy);
        const bytes = new Uint8Array(argument.buffer, argument.byteOffset, argument.byteLength);
        new Uint8Array(this.memory.buffer).set(bytes, copy);
        return copy;
      });
      const result = this.functions[name](...passed);
      if (!result) throw new CellbakeError(new Cursor(this.memory, 0).text(this.functions.cb_error()));
      return finish(result, passed);
    } finally {
      for (const copy of copies) this.functions.free(copy);
    }
  }

  /** For a function whose last parameter is its answer. */
  query<Thing>(name: string, given: Argument[], read: (answer: Cursor, passed: number[]) => Thing): Thing {
    return this.call(name, [...given, this.answer], (_, passed) => read(new Cursor(this.memory, this.answer), passed));
  }

  /** An error must not pass through C, so it waits, and C gets `refusal` in the meantime. */
  callingBack<Thing>(callback: Callback, refusal: number | boolean, run: () => Thing): Thing {
    this.requireIdle();
    const failures: unknown[] = [];
    this.callback = (first, second) => {
      this.isCallingBack = true;
      try {
        return failures.length ? refusal : callback(first, second);
      } catch (failure) {
        failures.push(failure);
        return refusal;
      } finally {
        this.isCallingBack = false;
      }
    };
    const result = run();
    if (failures.length) throw failures[0];
    return result;
  }

  private requireIdle(): void {
    if (this.isCallingBack) throw new CellbakeError('the map is asked from inside its own callback');
  }
}
