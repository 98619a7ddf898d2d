// What JupyterLab expects of a built extension. The query keeps an old copy out of the cache.
{
  const address = new URL(`presenting.js?${Date.now()}`, document.currentScript.src);
  (window._JUPYTERLAB ??= {})["perfect-play"] = {
    init() {},
    async get() {
      const { default: plugin } = await import(address);
      return () => ({ __esModule: true, default: plugin });
    },
  };
}
