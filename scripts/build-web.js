import { build } from 'vite';

export async function buildWeb() {
  await build({
    root: 'apps/web',
    configFile: false,
    envDir: false,
    logLevel: 'warn',
    // Relative addresses, so that a proxy may serve the app under any path.
    base: './',
    build: {
      outDir: '../../dist/web',
      emptyOutDir: true,
      reportCompressedSize: false,
      modulePreload: false,
      assetsInlineLimit: 0,
    },
  });
}
