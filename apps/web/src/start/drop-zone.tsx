import { useEffect, useEffectEvent, useState } from 'react';
import { t } from '../strings.js';
import { FileButton } from '../ui/fields.js';

/** Takes a drop anywhere on the page, since a near miss would make the browser leave to open the file. */
export function DropZone({ onFiles }: { onFiles: (files: File[]) => void }) {
  const [over, setOver] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const left = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: left.signal });
    return () => left.abort();
  }, []);
  return (
    <div className={over ? 'drop over' : 'drop'}>
      <h2>{t.start.drop}</h2>
      <p className="muted">{t.start.kinds}</p>
      <FileButton label={t.start.choose} multiple onChoose={onFiles} />
    </div>
  );
}
