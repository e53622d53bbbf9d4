import { t } from './strings.js';

const FIELDS: Record<string, string> = {
  from: t.from,
  to: t.to,
  goal: t.start.goal,
  engine: t.start.engine,
  model: t.start.model,
  title: t.release.fields.title,
  author: t.release.fields.author,
  'voice-engine': t.start.production.voice,
};

/** The gateway's advice names flags. Where the app has a field for one, this names the field instead. */
export const withFieldNames = (message: string) =>
  message.replace(/(?<=^| )--([a-z-]+)(?=[ ,]|\.$)/g, (flag, name: string) =>
    Object.hasOwn(FIELDS, name) ? `“${FIELDS[name]}”` : flag,
  );
