import { BadInput, messageOf } from '#contracts';
import { decode } from '#formats/decode';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import * as z from 'zod';

const ROWS_A_WRITE = 500;

async function readText(path: string): Promise<string> {
  try {
    const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path));
    // JSON is UTF-8 by definition, unless Windows' shell has saved it as UTF-16.
    const encoding = bytes[0] === 0xff ? 'utf-16' : 'utf-8';
    return decode({ name: path, bytes: path.endsWith('.gz') ? gunzipSync(bytes) : bytes, encoding }).text;
  } catch (error) {
    throw new BadInput(`${path} cannot be read (${messageOf(error).split(',')[0]}); check the path.`);
  }
}

function parse<T extends z.ZodType>(schema: T, text: string, place: string): z.output<T> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new BadInput(`${place} is not valid JSON.`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new BadInput(`${place}: ${[issue!.path.join('.'), issue!.message].filter(Boolean).join(': ')}.`);
}

export const rowId = z.union([z.string(), z.number()]);

export async function readJson<T extends z.ZodType>(path: string, schema: T): Promise<z.output<T>> {
  return parse(schema, await readText(path), path);
}

export async function readWeights(path: string | undefined): Promise<Record<string, number> | undefined> {
  return path ? readJson(path, z.record(z.string(), z.number().nonnegative())) : undefined;
}

/** Prints one JSON line for each line of a file. With `--json` they are the same, as a row is already one value. */
export async function mapRows<T extends z.ZodType>(
  path: string,
  schema: T,
  answer: (row: z.output<T>) => unknown,
) {
  const lines = (await readText(path)).split(/\r\n?|\n/);
  for (let first = 0; first < lines.length; first += ROWS_A_WRITE) {
    let out = '';
    for (const [i, line] of lines.slice(first, first + ROWS_A_WRITE).entries()) {
      if (!line.trim()) continue;
      const place = `Line ${first + i + 1} of ${path}`;
      const row = parse(schema, line, place);
      try {
        out += `${JSON.stringify(await answer(row))}\n`;
      } catch (error) {
        throw error instanceof BadInput ? new BadInput(`${place}: ${error.message}`) : error;
      }
    }
    await new Promise((written) => process.stdout.write(out, written));
  }
}
