// A browser may reuse a file for days without asking the server, and so mix two builds of the site.
// This makes it ask. A file that has not changed is still not downloaded again.
const plainFetch = globalThis.fetch;
globalThis.fetch = (resource, options) => plainFetch(resource, { cache: "no-cache", ...options });
