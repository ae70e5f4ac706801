import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { adoptKeyFromAddress, followSignOut } from './shell/key.ts';
import { applyTheme, storedTheme } from './shell/theme.tsx';

followSignOut();
adoptKeyFromAddress();
// Pasting a `#key=` link into an open console changes only the fragment, which does not reload the page.
addEventListener('hashchange', () => adoptKeyFromAddress() && location.reload());
applyTheme(storedTheme());
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
