// The site's own files, found beside this script wherever it is hosted.

export function asset(name: string): URL {
  return new URL(name, import.meta.url);
}

export async function fetchAsset(name: string, cache: RequestCache = "default"): Promise<Response> {
  const response = await fetch(asset(name), { cache });
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}
