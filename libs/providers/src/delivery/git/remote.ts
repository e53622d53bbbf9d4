import { BadInput, type Settings } from '#contracts';
import { mayHoldKey } from '../../origins.js';
import { checkKey, isWebUrl, optional } from '../../remote/keys.js';
import { required, untrusted, webUrl } from '../settings.js';

const ADDRESS = 'DRAGOMAN_GIT_URL';
const GITHUB = 'https://github.com';
const GITHUB_REPOSITORY =
  /^(?:https:\/\/|(?:ssh:\/\/)?git@)github\.com[:/]([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/i;

export interface Remote {
  url: string;
  /** The remote's default branch, if none is set. */
  branch: string | undefined;
  token: string | undefined;
  /** Where the built blog is served. */
  site: string | undefined;
  author: { name: string; email: string };
}

function tokenFor(url: string, settings: Settings): string | undefined {
  const name = ['DRAGOMAN_GIT_TOKEN', 'GITHUB_TOKEN', 'GH_TOKEN'].find((each) => optional(settings, each));
  if (!name || !isWebUrl(url)) return undefined;
  if (!mayHoldKey(url, GITHUB, settings)) {
    if (name === 'DRAGOMAN_GIT_TOKEN') throw untrusted(ADDRESS, url);
    return undefined;
  }
  const token = optional(settings, name)!;
  checkKey(name, token);
  return token;
}

function pagesSite(url: string): string | undefined {
  const [, owner, repository] = GITHUB_REPOSITORY.exec(url) ?? [];
  if (!owner) return undefined;
  const host = `${owner.toLowerCase()}.github.io`;
  return repository?.toLowerCase() === host ? `https://${host}` : `https://${host}/${repository}`;
}

export function remoteOf(settings: Settings): Remote {
  const [url] = required(settings, 'The git repository', [ADDRESS]);
  if (/^https?:\/\/[^/]*@|^\w+:\/\/[^/:]*:[^/]*@/i.test(url)) {
    throw new BadInput(`${ADDRESS} holds a user name or password; take it out, and set DRAGOMAN_GIT_TOKEN.`);
  }
  const branch = optional(settings, 'DRAGOMAN_GIT_BRANCH');
  if (branch && !/^\w[\w-]*(?:[./][\w-]+)*$/.test(branch)) {
    throw new BadInput('DRAGOMAN_GIT_BRANCH is not a plain branch name; give one such as main or gh-pages.');
  }
  return {
    url,
    branch,
    token: tokenFor(url, settings),
    site: webUrl(settings, 'DRAGOMAN_GIT_SITE_URL') ?? pagesSite(url),
    author: {
      name: optional(settings, 'GIT_AUTHOR_NAME') ?? 'Dragoman',
      email: optional(settings, 'GIT_AUTHOR_EMAIL') ?? 'dragoman@localhost',
    },
  };
}
