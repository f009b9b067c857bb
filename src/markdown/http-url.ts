/** Normalizes an absolute HTTP(S) URL and strips its credentials. Returns null for any other `text`. */
export function normalizeHttpUrl(text: string): string | null {
  if (!/^https?:\/\//i.test(text)) return null;
  // This runs in browsers too, and the oldest supported ones lack `URL.parse` and `URL.canParse`.
  try {
    const url = new URL(text);
    if (url.username || url.password) {
      url.username = '';
      url.password = '';
    }
    return url.href;
  } catch {
    return null;
  }
}
