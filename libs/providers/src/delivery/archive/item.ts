import { baseLanguage, languageName } from '#contracts';
import { escapeUTF8 } from 'entities';
import { fileOf } from '../files.js';
import type { Release } from '../port.js';
import { characters, fittedDescription, shorten, titleAndAuthor } from '../wording.js';

/** Web servers commonly refuse a header line over 8 KiB. */
const HEADER_BYTES = 7800;
const NAME_CHARACTERS = 250;

/** The collections that every account may add to. */
const OPEN_COLLECTIONS = { audio: 'opensource_audio', movies: 'opensource_movies', texts: 'opensource' };

/** Archive.org shows a description as HTML. */
const asHtml = (text: string) => escapeUTF8(text).replaceAll('\n', '<br>');

function mediaTypeOf(release: Release): keyof typeof OPEN_COLLECTIONS {
  if (fileOf(release, 'audiobook') ?? fileOf(release, 'mp3')) return 'audio';
  return fileOf(release, 'video') ? 'movies' : 'texts';
}

/** The item's metadata. Every value is encoded, so none can end its header or pass for an encoded one. */
export function metadataHeaders(release: Release, collection: string | undefined): Record<string, string> {
  const { title, author } = titleAndAuthor(release);
  const mediatype = mediaTypeOf(release);
  const measure = (text: string) => encodeURIComponent(asHtml(text).toWellFormed()).length;
  const fields = {
    mediatype,
    collection: collection ?? OPEN_COLLECTIONS[mediatype],
    title: shorten(title, NAME_CHARACTERS, characters),
    creator: shorten(author, NAME_CHARACTERS, characters),
    // A date in other words, such as "44 BC", is in the description alone.
    date: /^\d{4}(?:-\d\d){0,2}$/.exec(release.date?.trim() ?? '')?.[0],
    language: languageName(baseLanguage(release.language)),
    description: asHtml(
      fittedDescription(release, { target: 'archive', service: 'Archive.org', limit: HEADER_BYTES, measure }),
    ),
  };
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]) =>
      value ? [[`x-archive-meta-${name}`, `uri(${encodeURIComponent(value)})`]] : [],
    ),
  );
}
