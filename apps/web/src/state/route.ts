import { path } from '#client';
import { useSyncExternalStore } from 'react';

export const links = {
  jobs: '#/',
  start: '#/new',
  glossary: '#/glossary',
  memory: '#/memory',
  proposals: '#/proposals',
  profiles: '#/profiles',
  spending: '#/spending',
  engines: '#/engines',
  startAgain: (id: string) => path`#/new/${id}`,
  profile: (name: string) => path`#/profiles/${name}`,
  job: (id: string) => path`#/jobs/${id}`,
  review: (id: string, language: string) => path`#/jobs/${id}/review/${language}`,
  release: (id: string) => path`#/jobs/${id}/release`,
};

export function go(link: string): void {
  location.hash = link;
}

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

const hashPath = () => location.hash.split('?')[0]!;

/** The parts of the path after `#/`. */
export function useRoute(): string[] {
  const parts = useSyncExternalStore(onHashChange, hashPath).split('/').slice(1).filter(Boolean);
  try {
    return parts.map(decodeURIComponent);
  } catch {
    return parts;
  }
}

/** A screen's own state, kept in the address so that a reload or a shared link returns to it. */
export const place = {
  read: () => new URLSearchParams(location.hash.split('?')[1]),
  write: (values: Record<string, string>) =>
    history.replaceState(null, '', `${hashPath()}?${new URLSearchParams(values)}`),
};
