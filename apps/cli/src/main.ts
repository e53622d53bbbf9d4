#!/usr/bin/env node
import { BadInput, codeOf, messageOf } from '#contracts/errors';
import { CommanderError } from 'commander';
import module from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { EXIT } from './exit.js';
import { program } from './program/index.js';
import { print, say } from './terminal.js';

// From Node 22 on.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
// Optimising the database's WebAssembly pays only in a server, and there only for its hottest functions.
setFlagsFromString(process.argv[2] === 'serve' ? '--wasm-tiering-budget=300000000' : '--liftoff-only');
// On a large machine V8 lets the heap reach four times what is in use before it collects.
setFlagsFromString('--heap-growing-percent=40');
// Loading the services fills a small young generation dozens of times.
setFlagsFromString('--semi-space-growth-factor=32');

// A reader that has had enough, such as `head`, is no fault.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? EXIT.done : EXIT.failed));

function report(error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
  const message = messageOf(error).replace(/^error: /, '');
  if (!(error instanceof CommanderError))
    say(process.env.DRAGOMAN_LOG_LEVEL === 'debug' ? String((error as Error).stack) : message);
  if (process.argv.includes('--json')) print(JSON.stringify({ error: message }));
  const refused = (error as { status?: number }).status;
  return error instanceof BadInput || error instanceof CommanderError || (refused && refused < 500)
    ? EXIT.badInput
    : EXIT.failed;
}

try {
  const asks = process.argv.length === 2 && process.stdin.isTTY && process.stderr.isTTY;
  const words = asks ? await (await import('./interview.js')).interview() : process.argv.slice(2);
  await program.parseAsync(words, { from: 'user' });
} catch (error) {
  process.exitCode = report(error);
}
// Idle keep-alive sockets would hold the process for seconds more.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
