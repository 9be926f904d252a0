// Dawn looks for finished work in every turn of the event loop, which takes a whole core from the software GPU.
// Importing this makes it nap before each look. Benchmarks do without, since that adds to every wait.

const NAP_MILLISECONDS = 0.25;
const neverSet = new Int32Array(new SharedArrayBuffer(4));

const isDawnsPoll = (callback) => callback.name === '' && String(callback).endsWith('{ [native code] }');

globalThis.setImmediate = new Proxy(setImmediate, {
  apply(schedule, _, [callback, ...values]) {
    if (!isDawnsPoll(callback)) return schedule(callback, ...values);
    return schedule(() => {
      // A timer would take a millisecond at least.
      Atomics.wait(neverSet, 0, 0, NAP_MILLISECONDS);
      callback(...values);
    });
  },
});
