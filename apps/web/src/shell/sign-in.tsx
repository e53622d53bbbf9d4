import { api } from '../api.js';
import { useAction } from '../state/action.js';
import { t } from '../strings.js';
import { Field, Form } from '../ui/fields.js';
import { Failure } from '../ui/notice.js';
import { Page } from '../ui/page.js';

export function SignIn({ onSignedIn }: { onSignedIn: () => void }) {
  const action = useAction(onSignedIn);
  async function signIn(key: string) {
    await api.signIn(key);
    if (!(await api.session()).user) throw new Error(t.signIn.noCookie);
  }
  return (
    <Page className="slim" title={t.signIn.title} lead={t.signIn.lead}>
      <Form className="card stack" onSubmit={(text) => action.run(() => signIn(text('key')))}>
        <Field label={t.signIn.key}>
          <input name="key" type="password" autoComplete="current-password" required />
        </Field>
        <Failure error={action.error} />
        <button className="primary" aria-busy={action.busy}>
          {t.signIn.title}
        </button>
      </Form>
    </Page>
  );
}
