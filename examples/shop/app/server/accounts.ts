import { randomUUID } from 'node:crypto';
import { type Request, Router } from 'express';
import { z } from 'zod';
import type { User } from '../model.ts';
import { cookie, Refusal } from './http.ts';
import type { Store } from './store.ts';

const credentials = z.object({ email: z.string().trim().toLowerCase(), password: z.string() });
const profile = z.object({
  name: z.string().trim().min(1, 'Please enter your name.'),
  phone: z.string().trim(),
  newsletter: z.boolean(),
});

export function currentUser(store: Store, request: Request): User | undefined {
  return store.sessions.get(cookie(request, 'session'));
}

export function signedIn(store: Store, request: Request): User {
  const user = currentUser(store, request);
  if (!user) throw new Refusal(401, 'Please sign in.');
  return user;
}

export function accountRoutes(store: Store, sharedPassword: string): Router {
  return Router()
    .get('/session', (request, response) => {
      response.json({ user: currentUser(store, request) });
    })
    .post('/session', (request, response) => {
      const { email, password } = credentials.parse(request.body);
      const user = store.users.find((candidate) => candidate.email === email);
      if (!user || password !== sharedPassword) throw new Refusal(401, 'Wrong email or password.');
      const session = randomUUID();
      store.sessions.set(session, user);
      response.cookie('session', session, { httpOnly: true, sameSite: 'lax' }).json(user);
    })
    .delete('/session', (request, response) => {
      store.sessions.delete(cookie(request, 'session'));
      response.json({});
    })
    .put('/profile', (request, response) => {
      const user = signedIn(store, request);
      response.json(Object.assign(user, profile.parse(request.body)));
    });
}
