export interface NamedFile {
  name: string;
  content: Blob;
}

export function formOf(fields: object, files: Record<string, NamedFile | undefined>): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields) as [string, unknown][]) {
    if (value === undefined) continue;
    form.set(
      name,
      typeof value === 'string' ? value : Array.isArray(value) ? value.join() : JSON.stringify(value),
    );
  }
  for (const [field, file] of Object.entries(files)) if (file) form.set(field, file.content, file.name);
  return form;
}
