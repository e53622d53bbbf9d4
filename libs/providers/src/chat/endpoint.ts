import { BadInput, listSetting, type ModelChoice, type Settings } from '#contracts';
import { mayHoldKey, sameOrigin } from '../origins.js';
import { findDialect, type Dialect } from './dialects.js';

/** Where one model is called, and with what. */
export interface Endpoint {
  dialect: Dialect;
  baseUrl: string;
  /** The provider's own service, not another server that speaks its protocol. */
  official: boolean;
  /** Several rotate. Empty where none may be sent. */
  keys: string[];
  /** The one for this call. */
  key?: string | undefined;
  /** What to tell the user if the server turns the call away. */
  keyAdvice: string;
}

export function endpointOf(choice: ModelChoice, settings: Settings): Endpoint {
  const dialect = findDialect(choice.engine);
  if (!dialect) throw new BadInput(`${choice.engine} is not a language model; choose another with --engine.`);
  const baseUrl = choice.baseUrl ?? dialect.baseUrl;
  const official = sameOrigin(baseUrl, dialect.baseUrl);
  const keyName = dialect.keyName ?? 'OPENAI_API_KEY';
  const allowed = mayHoldKey(baseUrl, dialect.baseUrl, settings);
  const keys = allowed && dialect.keyName ? listSetting(settings, keyName) : [];
  if (official && !dialect.local && keys.length === 0) {
    throw new BadInput(`${dialect.id} needs a key; set ${keyName}, or work offline with --engine apertium.`);
  }
  if (keys.some((key) => /[^\x21-\x7e]/.test(key))) {
    throw new BadInput(`${keyName} holds a space or another character that no key has; copy the key again.`);
  }
  const keyAdvice = allowed
    ? `check ${keyName}`
    : `no key was sent, so set ${keyName} and add ${new URL(baseUrl).origin} to DRAGOMAN_TRUSTED_ORIGINS`;
  return { dialect, baseUrl, official, keys, keyAdvice };
}
