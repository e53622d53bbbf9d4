import { createHash, randomUUID } from 'node:crypto';

export const CLIENT = { client_id: 'dragoman.apps.example', client_secret: 'client-secret' };

const refusal = (error, status = 400) => ({ status, body: { error } });

/** Google's consent page and token endpoint. `state.consent` is `allow`, `deny` or `partial`. */
export function googleOAuth(state) {
  const codes = new Map();
  const issue = (tokens) => {
    const token = randomUUID();
    tokens.add(token);
    return token;
  };
  const access = () => ({
    access_token: issue(state.accessTokens),
    expires_in: state.tokenSeconds,
    token_type: 'Bearer',
  });

  return {
    credentials: () => ({ type: 'authorized_user', ...CLIENT, refresh_token: issue(state.refreshTokens) }),

    consent({ url }) {
      const asked = Object.fromEntries(url.searchParams);
      if (asked.client_id !== CLIENT.client_id) return refusal('invalid_client', 401);
      if (asked.response_type !== 'code' || !/^http:\/\/127\.0\.0\.1:\d+/.test(asked.redirect_uri))
        return refusal('invalid_request');
      const code = randomUUID();
      codes.set(code, asked);
      const answer = state.consent === 'deny' ? { error: 'access_denied' } : { code };
      return {
        status: 302,
        headers: {
          location: `${asked.redirect_uri}?${new URLSearchParams({ ...answer, state: asked.state })}`,
        },
      };
    },

    token({ body }) {
      const form = Object.fromEntries(new URLSearchParams(body.toString()));
      if (form.client_id !== CLIENT.client_id || form.client_secret !== CLIENT.client_secret)
        return refusal('invalid_client', 401);
      if (form.grant_type === 'refresh_token') {
        return state.refreshTokens.has(form.refresh_token) ? { body: access() } : refusal('invalid_grant');
      }
      const asked = codes.get(form.code);
      codes.delete(form.code);
      const challenge = createHash('sha256')
        .update(form.code_verifier ?? '')
        .digest('base64url');
      const isProved = asked?.code_challenge_method === 'S256' && asked.code_challenge === challenge;
      if (!isProved || asked.redirect_uri !== form.redirect_uri) return refusal('invalid_grant');
      const scope = state.consent === 'partial' ? 'openid' : asked.scope;
      return { body: { ...access(), scope, refresh_token: issue(state.refreshTokens) } };
    },
  };
}
