import { type ReactNode, useState } from 'react';
import { api, useSubmit } from '../api.ts';
import { Field, Problem } from '../parts.tsx';

interface Receipt {
  reference: string;
  attached?: string;
}

export function ContactPage(): ReactNode {
  const [file, setFile] = useState<File>();
  const [receipt, setReceipt] = useState<Receipt>();
  const sending = useSubmit(async ({ email, message }) => {
    const attachment = file && { name: file.name, size: file.size };
    setReceipt(await api<Receipt>('POST', '/enquiries', { email, message, attachment }));
  });
  if (receipt) {
    return (
      <section className="panel stack narrow">
        <h1>Message sent</h1>
        <p>Your reference is {receipt.reference}. We answer within a day.</p>
        {receipt.attached && <p>Attached: {receipt.attached}</p>}
      </section>
    );
  }
  return (
    <form className="panel stack narrow" onSubmit={sending.onSubmit} noValidate>
      <h1>How can we help?</h1>
      <Field label="Email" name="email" type="email" />
      <div className="field">
        <label htmlFor="message">Message</label>
        <textarea id="message" name="message" rows={4} />
      </div>
      <Field label="Attachment (optional)" type="file" onChange={(event) => setFile(event.target.files?.[0])} />
      <Problem text={sending.error} />
      <button type="submit" className="primary" disabled={sending.busy}>
        Send message
      </button>
    </form>
  );
}
