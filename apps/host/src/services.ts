import { BadInput } from '#contracts/errors';
import type { ServiceLoader } from '#runtime/launch';

const SERVICES: Record<string, ServiceLoader> = {
  gateway: async () => (await import('../../../services/gateway/src/gateway.module.js')).gateway,
  ingest: async () => (await import('../../../services/ingest/src/ingest.module.js')).ingest,
  transcribe: async () => (await import('../../../services/transcribe/src/transcribe.module.js')).transcribe,
  translate: async () => (await import('../../../services/translate/src/translate.module.js')).translate,
  review: async () => (await import('../../../services/review/src/review.module.js')).review,
  publish: async () => (await import('../../../services/publish/src/publish.module.js')).publish,
};

/** All services, or the named ones. */
export function serviceLoaders(names: readonly string[] = Object.keys(SERVICES)): ServiceLoader[] {
  return [...new Set(names)].map((name) => {
    if (Object.hasOwn(SERVICES, name)) return SERVICES[name]!;
    throw new BadInput(`"${name}" is not a service; choose from ${Object.keys(SERVICES).join(', ')}.`);
  });
}
