import type { ProjectClient } from '#client';
import type { Profile } from '#contracts';
import { useLoaded } from '../state/loaded.js';
import { useRole } from '../state/role.js';
import { go, links } from '../state/route.js';
import { t } from '../strings.js';
import { Ask } from '../ui/dialog.js';
import { Field } from '../ui/fields.js';
import { Await, Badge } from '../ui/notice.js';
import { LibraryPage } from './library-page.js';

export function Profiles({ project }: { project: ProjectClient }) {
  const loaded = useLoaded(() => project.profiles(), []);
  const mayChange = useRole('review');
  async function create(name: string) {
    const { profiles } = await project.profiles();
    if (profiles.some((profile) => profile.name === name)) throw new Error(t.profiles.taken(name));
    await project.saveProfile(name, {} as Profile);
    go(links.profile(name));
  }
  return (
    <LibraryPage
      shelf="profiles"
      actions={
        mayChange && (
          <Ask className="primary" words={t.profiles.create} work={(text) => create(text('name'))}>
            <Field label={t.name}>
              <input name="name" dir="auto" required />
            </Field>
          </Ask>
        )
      }
    >
      <Await of={loaded}>
        {({ profiles }) => (
          <div className="tiles">
            {profiles.map(({ name, description, ready }) => (
              <a key={name} className="card tile" href={links.profile(name)}>
                <span className="row spread">
                  <b dir="auto">{name}</b>
                  {ready && <Badge>{t.profiles.ready}</Badge>}
                </span>
                <span className="muted" dir="auto">
                  {description}
                </span>
              </a>
            ))}
          </div>
        )}
      </Await>
    </LibraryPage>
  );
}
