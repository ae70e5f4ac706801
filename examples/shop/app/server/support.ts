import { Router } from 'express';
import { z } from 'zod';
import type { Store } from './store.ts';

const enquiry = z.object({
  email: z.email('Please enter a valid email address.'),
  message: z.string().trim().min(1, 'Please write a message.'),
  attachment: z.object({ name: z.string(), size: z.number() }).optional(),
});

export function supportRoutes(store: Store): Router {
  return Router().post('/enquiries', (request, response) => {
    const { attachment } = enquiry.parse(request.body);
    response.status(201).json({ reference: `Q-${store.nextNumber()}`, attached: attachment?.name });
  });
}
