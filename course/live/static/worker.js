// Python, off the page's thread, so that Stop can end it at any moment.

// Count what is downloaded, Pyodide's own requests included.
let loaded = 0;
const plainFetch = fetch;
self.fetch = async (url, options) => {
  const response = await plainFetch(url, options);
  if (!response.ok) throw new Error(`${response.status} ${url}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      postMessage({ loaded: (loaded += chunk.length) });
      next.enqueue(chunk);
    },
  });
  // Not every host knows this type, which streaming compilation insists on.
  const headers = `${url}`.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
  return new Response(response.body.pipeThrough(counter), { headers });
};

const fail = (error) => postMessage({ failure: `${error}` });

// If its WebAssembly does not arrive or compile, Pyodide only logs that, and waits.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...parts) => instantiate(...parts).catch(fail);

const startPyodide = async (indexURL) => {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  return loadPyodide({ indexURL, createPyodideModule });
};

const load = async ({ runtime, ours }) => {
  const download = async (url) => (await fetch(url)).arrayBuffer();
  const [python, ...archives] = await Promise.all([
    startPyodide(runtime),
    download(`${runtime}numpy.zip`),
    download(ours),
  ]);
  for (const archive of archives) python.unpackArchive(archive, "zip");
  return python.pyimport("runner");
};

let runner;
onmessage = async ({ data }) => {
  try {
    runner ??= await load(data);
    postMessage({ running: true });
    const [html, ok] = runner.run(data.setUp, data.code, data.language);
    postMessage({ html, ok });
  } catch (error) {
    fail(error);
  }
};
