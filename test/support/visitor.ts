/** As much of a browser as a test of access needs: it keeps cookies and follows redirects. */
export class Visitor {
  readonly cookies = new Map<string, string>();

  constructor(readonly origin: string) {}

  async get(path: string, headers: Record<string, string> = {}) {
    return this.send(path, { headers: { accept: 'text/html', ...headers } });
  }

  async post(
    path: string,
    fields: Record<string, string> = {},
    headers: Record<string, string> = { origin: this.origin },
  ) {
    return this.send(path, { method: 'POST', headers, body: new URLSearchParams(fields) });
  }

  private async send(
    path: string,
    init: RequestInit,
  ): Promise<{ status: number; text: string; url: string; headers: Headers }> {
    const url = new URL(path, this.origin);
    const cookie = url.origin === this.origin ? [...this.cookies].map((pair) => pair.join('=')).join('; ') : '';
    const response = await fetch(url, { ...init, headers: { ...init.headers, cookie }, redirect: 'manual' });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^(.+?)=([^;]*)/.exec(line)!;
      this.cookies.set(name, value);
    }
    const { status, headers } = response;
    const text = await response.text();
    const next = headers.get('location');
    return next ? this.get(new URL(next, url).href) : { status, text, url: url.href, headers };
  }
}
