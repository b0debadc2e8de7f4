// Makes each second that a time-out counts pass in 3 ms, and so the ten minutes of silence in about two seconds.
const { setTimeout } = globalThis;
globalThis.setTimeout = (work, ms, ...rest) => setTimeout(work, ms === 1000 ? 3 : ms, ...rest);
