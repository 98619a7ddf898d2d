// What JupyterLab expects of a built extension. The query keeps an old copy out of the cache.
{
  const addresses = ["presenting", "keeping", "progress"].map(
    (name) => new URL(`${name}.js?${Date.now()}`, document.currentScript.src),
  );
  (window._JUPYTERLAB ??= {})["perfect-play"] = {
    init() {},
    async get() {
      const modules = await Promise.all(addresses.map((address) => import(address)));
      return () => ({ __esModule: true, default: modules.map((module) => module.default) });
    },
  };
}
