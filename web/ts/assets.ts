// The site's own files, found beside this script wherever it is hosted.

export function asset(name: string): URL {
  return new URL(name, import.meta.url);
}

export async function fetchAsset(name: string, cache: RequestCache = "default"): Promise<Response> {
  const response = await fetch(asset(name), { cache });
  // A release renames the engine's parts, so trying again cannot help a page that is older.
  if (response.status === 404) throw new Error(`${name}: HTTP 404; if the site has changed, reload the page`);
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}
