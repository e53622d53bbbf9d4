import { BadInput, type ModelChoice, type Settings } from '#contracts';
import { accessTo, plainUrl, type Access } from '../remote/keys.js';
import { findDialect, type Dialect } from './dialects.js';

/** Where one model is called, and with what. Several keys rotate. */
export interface Endpoint extends Access {
  dialect: Dialect;
  baseUrl: string;
  /** The one for this call. */
  key?: string | undefined;
}

export function endpointOf(choice: ModelChoice, settings: Settings): Endpoint {
  const dialect = findDialect(choice.engine);
  if (!dialect) throw new BadInput(`${choice.engine} is not a language model; choose another with --engine.`);
  const baseUrl = plainUrl('The base URL', choice.baseUrl ?? dialect.baseUrl, dialect.baseUrl);
  const access = accessTo(baseUrl, dialect.baseUrl, dialect.keyName!, settings);
  if (access.official && !dialect.local && access.keys.length === 0) {
    throw new BadInput(
      `${dialect.id} needs a key; set ${dialect.keyName}, or work offline with --engine apertium.`,
    );
  }
  return { dialect, baseUrl, ...access };
}
