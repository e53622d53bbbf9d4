import { BadInput } from '#contracts/errors';
import { isEmbedded } from '#runtime/infrastructure';
import { serve as serveServices } from '#runtime/launch';
import { serviceLoaders } from '../../../host/src/services.js';
import type { Action } from '../context.js';

export const serve: Action = async (context) => {
  const settings = { ...context.settings, DRAGOMAN_HOST: context.option('host') };
  const names = context
    .option('services')
    ?.toLowerCase()
    .split(',')
    .map((name) => name.trim());
  const loaders = serviceLoaders(names);
  if (isEmbedded(settings) && loaders.length < serviceLoaders().length) {
    throw new BadInput(
      'Services run apart only in distributed mode; set DRAGOMAN_DATABASE_URL, DRAGOMAN_NATS_URL and DRAGOMAN_S3_URL.',
    );
  }
  const port = context.option('port');
  if (port && !(/^\d+$/.test(port) && Number(port) < 65_536))
    throw new BadInput(`"${port}" is not a port; give a number up to 65535.`);
  await serveServices(loaders, { settings, port: port ? Number(port) : undefined }, (url) =>
    context.result({ url: url ?? null }, () =>
      url
        ? `Dragoman is at ${[url, context.option('publicUrl')].filter(Boolean).join(' and ')}`
        : `Running ${names?.join(', ')}`,
    ),
  );
};
