// WebKit gives even a worker without an origin caches of its own. They are taken away before it
// starts, and so is the making of another worker, which would have them again.
const PRELUDE = `for (let scope = self; scope; scope = Object.getPrototypeOf(scope))
  for (const name of ["caches", "Worker"]) delete scope[name];`;

onmessage = ({ source, data, ports: [calls, failures] }) => {
  if (source !== parent || !calls || !failures) return;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(PRELUDE + data)}`);
  worker.onerror = ({ message }) => failures.postMessage(message ?? "");
  worker.postMessage(null, [calls]);
};
