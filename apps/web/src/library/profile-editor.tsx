import type { ProjectClient } from '#client';
import type { Profile } from '#contracts';
import { useAction } from '../state/action.js';
import { useLoaded } from '../state/loaded.js';
import { useRole } from '../state/role.js';
import { go, links } from '../state/route.js';
import { t } from '../strings.js';
import { Ask } from '../ui/dialog.js';
import { Field, Form, Options } from '../ui/fields.js';
import { Await, Notice, Outcome } from '../ui/notice.js';
import { Page } from '../ui/page.js';

const words = t.profiles;
const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);

/** The parts that have fields of their own, and the rest, which is edited as JSON. */
function partsOf({ description, prompt, address, audit, defaults, ...rest }: Profile) {
  const { preset, goal, ...otherDefaults } = defaults;
  return { description, prompt, address, audit, preset, goal, rest: { defaults: otherDefaults, ...rest } };
}

function profileOf(text: (name: string) => string): Profile {
  let rest: Profile;
  try {
    rest = { ...(JSON.parse(text('rest') || '{}') as Profile) };
  } catch {
    throw new Error(words.notJson);
  }
  return {
    ...rest,
    description: text('description') || undefined,
    prompt: text('prompt'),
    address: linesOf(text('address')),
    audit: linesOf(text('audit')),
    defaults: { ...rest.defaults, preset: text('preset') || undefined, goal: text('goal') || undefined },
  };
}

function ProfileFields({ profile, readOnly }: { profile: Profile; readOnly: boolean }) {
  const { description, prompt, address, audit, preset, goal, rest } = partsOf(profile);
  return (
    <>
      <Field label={words.description}>
        <input name="description" readOnly={readOnly} dir="auto" defaultValue={description} />
      </Field>
      <div className="columns">
        <Field label={t.start.preset}>
          <select name="preset" disabled={readOnly} defaultValue={String(preset ?? '')}>
            <Options of={{ '': t.unset, ...t.presets }} />
          </select>
        </Field>
        <Field label={t.start.goal}>
          <select name="goal" disabled={readOnly} defaultValue={String(goal ?? '')}>
            <Options of={{ '': t.unset, ...t.goals }} />
          </select>
        </Field>
      </div>
      <Field {...words.prompt}>
        <textarea name="prompt" readOnly={readOnly} dir="auto" defaultValue={prompt} />
      </Field>
      <Field {...words.address}>
        <textarea name="address" readOnly={readOnly} dir="auto" defaultValue={address.join('\n')} />
      </Field>
      <Field {...words.audit}>
        <textarea name="audit" readOnly={readOnly} dir="auto" defaultValue={audit.join('\n')} />
      </Field>
      <details>
        <summary>{words.more}</summary>
        <Field label={words.rest}>
          <textarea
            name="rest"
            readOnly={readOnly}
            className="code"
            spellCheck={false}
            defaultValue={JSON.stringify(rest, null, 2)}
          />
        </Field>
      </details>
    </>
  );
}

export function ProfileEditor({ project, name }: { project: ProjectClient; name: string }) {
  const loaded = useLoaded(() => project.profile(name), [name]);
  const listed = useLoaded(() => project.profiles(), []);
  const action = useAction(listed.reload);
  const mayChange = useRole('review');
  const ready = listed.data?.profiles.find((profile) => profile.name === name)?.ready;
  async function save(text: (name: string) => string) {
    await project.saveProfile(name, profileOf(text));
    return t.saved;
  }
  const remove = () => project.removeProfile(name).then(() => go(links.profiles));
  return (
    <Page
      className="narrow"
      title={name}
      back={{ href: links.profiles, label: words.title }}
      lead={!mayChange && t.needsRole.library}
      actions={mayChange && ready === false && <Ask danger words={words.remove} work={remove} />}
    >
      {mayChange && ready && <Notice>{words.readyHint}</Notice>}
      <Await of={loaded}>
        {(profile) => (
          <Form className="card stack" onSubmit={(text) => action.run(() => save(text))}>
            <ProfileFields profile={profile} readOnly={!mayChange} />
            <Outcome of={action} />
            {mayChange && (
              <div className="row end">
                <button className="primary" aria-busy={action.busy}>
                  {t.save}
                </button>
              </div>
            )}
          </Form>
        )}
      </Await>
    </Page>
  );
}
