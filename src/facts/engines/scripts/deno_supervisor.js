// The main thread of a Deno that has no permissions. The code under test runs in a worker, so that this thread is free
// to watch the memory of both: V8's own limit does not count array buffers.

/* global request */
const report = (line) => console.log(`\n${request.marker}${JSON.stringify(line)}`);
const end = (fault) => {
  report({ fault });
  Deno.exit();
};

setInterval(() => {
  if (Deno.memoryUsage().rss > request.megabytes * 2 ** 20) end(`used more than ${request.megabytes} MiB of memory`);
}, 5);
setTimeout(() => end("did not finish in time"), request.seconds * 1000);

const worker = new Worker(`data:text/javascript,${encodeURIComponent(request.caller)}`, { type: "module" });
worker.onerror = (event) => end(`threw ${event.message}`);
worker.onmessage = ({ data }) => data === "done" ? Deno.exit() : report(data);
worker.postMessage({ ...request, marker: undefined });
