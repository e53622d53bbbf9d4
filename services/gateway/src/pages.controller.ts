import { Host, packageFile } from '#runtime';
import { Controller, NotFoundException, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { readFile } from 'node:fs/promises';
import { publicUrl } from './http/public-url.js';
import { Route } from './http/route.js';
import { mediaTypeOf } from './http/send-file.js';

const PAGE = { method: 'GET', role: 'anyone', response: 'text/html', page: true } as const;

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
};

const REACHED = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Dragoman is here</title>
<main>
<h1>You have reached Dragoman</h1>
<p>The network between this device and the server works.</p>
<p><a href="./">Open the app</a>. If it stays blank, allow JavaScript or update this browser.</p>
</main>
</html>
`;

/** The web app, as the build leaves it in dist/web. */
@Controller()
export class PagesController {
  constructor(private readonly host: Host) {}

  @Route({ ...PAGE, path: '/', summary: 'The web app' })
  async app(@Res() reply: FastifyReply): Promise<void> {
    const base = publicUrl(this.host.settings);
    // Its addresses are relative, so they need the final slash.
    if (`${reply.request.originalUrl}/` === base?.pathname) await reply.redirect(base.pathname, 308);
    else await this.send(reply, '', 'index.html');
  }

  @Route({ ...PAGE, path: '/hello', summary: 'Tells a device that it has reached the server' })
  async hello(@Res() reply: FastifyReply): Promise<void> {
    await reply.headers(HEADERS).type('text/html; charset=utf-8').send(REACHED);
  }

  @Route({ ...PAGE, path: '/:name', summary: 'A file beside the page, such as its icon' })
  file(@Param('name') name: string, @Res() reply: FastifyReply): Promise<void> {
    return this.send(reply, '', name);
  }

  @Route({ ...PAGE, path: '/assets/:name', summary: 'A script or style, named by its content' })
  asset(@Param('name') name: string, @Res() reply: FastifyReply): Promise<void> {
    return this.send(reply, 'assets/', name);
  }

  private async send(reply: FastifyReply, folder: string, name: string): Promise<void> {
    const bytes =
      /^\w[\w.-]*$/.test(name) &&
      (await readFile(packageFile(`dist/web/${folder}${name}`)).catch(() => undefined));
    if (!bytes) throw new NotFoundException('There is no such page.');
    await reply
      .headers({ ...HEADERS, 'cache-control': folder ? 'max-age=31536000, immutable' : 'no-cache' })
      .type(await mediaTypeOf(name))
      .send(bytes);
  }
}
