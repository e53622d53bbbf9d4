import { api } from '../api.js';
import { useAction } from '../state/action.js';
import { useLoaded } from '../state/loaded.js';
import { usePreference } from '../state/preference.js';
import { HeldRole } from '../state/role.js';
import { useRoute } from '../state/route.js';
import { t } from '../strings.js';
import { Icon } from '../ui/icon.js';
import { Await, Failure } from '../ui/notice.js';
import { Masthead } from './masthead.js';
import { ProjectPicker } from './project-picker.js';
import { Screen } from './screen.js';
import { SignIn } from './sign-in.js';

/** A revoked key leads back to the sign-in within this time. */
const SESSION_CHECK_MS = 30_000;

export function App() {
  const session = useLoaded(
    () => api.session(),
    [],
    () => SESSION_CHECK_MS,
  );
  const leaving = useAction(session.reload);
  const [project, setProject] = usePreference('project', 'default');
  const route = useRoute();
  const user = session.data?.user;
  return (
    <>
      <Masthead signedIn={Boolean(user)}>
        {user && <ProjectPicker project={project} onChange={setProject} />}
        {user && session.data?.keyNeeded && (
          <button
            className="quiet square"
            title={t.nav.signOut(user.name)}
            aria-label={t.nav.signOut(user.name)}
            onClick={() => leaving.run(() => api.signOut())}
          >
            <Icon name="leave" />
          </button>
        )}
      </Masthead>
      <main>
        <Failure error={leaving.error} />
        {user ? (
          <HeldRole value={user.role}>
            <Screen key={[project, ...route].join('/')} route={route} project={project} />
          </HeldRole>
        ) : (
          <Await of={session}>{() => <SignIn onSignedIn={session.reload} />}</Await>
        )}
      </main>
    </>
  );
}
