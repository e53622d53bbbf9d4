import { execa } from 'execa';
import { ProviderError, quoted, type ProviderFault } from '../../provider-error.js';
import type { Remote } from './remote.js';

/** Git's other variables could aim it at another repository, or trace the token. */
const KEPT_VARIABLE = /^(?!GIT_)|^GIT_(?:SSH|SSL|EXEC_PATH|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM))/;

const FAULTS: [RegExp, ProviderFault, advice: string][] = [
  [
    /fetch first|non-fast-forward|cannot lock ref|failed to update ref|incorrect old value/,
    'passing',
    'the branch moved on meanwhile, so try again',
  ],
  [/error: 429|rate limit/i, 'busy', 'wait a while'],
  [
    /Authentication failed|could not read (?:Username|Password)|Permission (?:to .* )?denied|marked as read only|Write access .* not granted|error: 40[13]|Host key verification/,
    'key',
    'check that DRAGOMAN_GIT_TOKEN, or your SSH key, may write to the repository',
  ],
  [
    /Could not resolve|Failed to connect|Connection refused|certificate/i,
    'unreachable',
    'check DRAGOMAN_GIT_URL and the network',
  ],
  [
    /remote rejected|not found|does not exist|not appear to be a git repo|not allowed|error: (?:30|40)\d/i,
    'rejected',
    'check DRAGOMAN_GIT_URL and the rules of its branch',
  ],
];

/** Over SSH, git waits for a silent server without end. */
const LONGEST_COMMAND_MS = 30 * 60_000;

const basic = (token: string) => Buffer.from(`x-access-token:${token}`).toString('base64');

/** The token travels in the environment, so it is in no argument and no file. */
function environmentFor({ url, token, author }: Remote): Record<string, string | undefined> {
  const config = Object.entries({
    'init.defaultBranch': 'main',
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': '300',
    ...(token && {
      [`http.${new URL(url).origin}/.extraHeader`]: `Authorization: Basic ${basic(token)}`,
      'http.followRedirects': 'false',
      'credential.helper': '',
    }),
  });
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT_VARIABLE.test(name))),
    ...Object.fromEntries(
      config.flatMap(([key, value], i) => [
        [`GIT_CONFIG_KEY_${i}`, key] as const,
        [`GIT_CONFIG_VALUE_${i}`, value] as const,
      ]),
    ),
    GIT_CONFIG_COUNT: String(config.length),
    GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh',
    GIT_TERMINAL_PROMPT: '0',
    GIT_ASKPASS: '',
    GIT_AUTHOR_NAME: author.name,
    GIT_AUTHOR_EMAIL: author.email,
    GIT_COMMITTER_NAME: author.name,
    GIT_COMMITTER_EMAIL: author.email,
    LC_ALL: 'C',
  };
}

function failureOf(log: string, { token }: Remote): ProviderError {
  const [, fault = 'passing', advice = 'try again'] = FAULTS.find(([pattern]) => pattern.test(log)) ?? [];
  const said = log.split('\n').filter((line) => !/^(?:hint:|warning:|To )/.test(line));
  return new ProviderError(
    fault,
    `git failed${quoted(said.join(' '), [token, token && basic(token)])}; ${advice}.`,
  );
}

export type Git = (args: string[], input?: string | Uint8Array) => Promise<string>;

/** Runs git on the bare repository in `folder`, and returns what it prints. */
export function gitIn(folder: string, remote: Remote, signal?: AbortSignal): Git {
  const options = {
    env: environmentFor(remote),
    extendEnv: false,
    reject: false,
    timeout: LONGEST_COMMAND_MS,
    ...(signal && { cancelSignal: signal }),
  } as const;
  return async (args, input = '') => {
    const result = await execa('git', args[0] === 'clone' ? args : [`--git-dir=${folder}`, ...args], {
      ...options,
      input,
    });
    signal?.throwIfAborted();
    if (result.code === 'ENOENT')
      throw new ProviderError('rejected', 'git is not installed; install version 2.31 or later.');
    if (result.timedOut)
      throw new ProviderError('passing', 'git did not finish in half an hour; check the network.');
    if (result.failed) throw failureOf(result.stderr, remote);
    return result.stdout;
  };
}
