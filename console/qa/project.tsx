import { Lock } from 'lucide-react';
import { type ComponentType, createContext, type ReactNode, use } from 'react';
import type { Project } from '../../agent/api/types.ts';
import { hasStatus, useApi } from '../lib/api.ts';
import { useGet } from '../lib/requests.ts';
import { Button } from '../ui/button.tsx';
import { Empty, WhenLoaded } from '../ui/feedback.tsx';
import { Page } from '../ui/page.tsx';

type KnownProject = Project & { reload(): void };

const ProjectContext = createContext<KnownProject | undefined>(undefined);

export function useProject(): KnownProject {
  const project = use(ProjectContext);
  if (!project) throw new Error('This page is not inside forAdmins.');
  return project;
}

/** The options of a list of roles to log in as. */
export function LoginOptions(): ReactNode {
  const { logins, savedLogins } = useProject();
  return (
    <>
      <option value="">The target's own role, if any</option>
      <option value="none">Nobody</option>
      {[...new Set([...logins, ...savedLogins.map(({ role }) => role)])].map((role) => (
        <option key={role}>{role}</option>
      ))}
    </>
  );
}

/** The server refuses anyone else. This says so once, in place of a page of errors. */
export function forAdmins<Props extends object>(Inner: ComponentType<Props>): ComponentType<Props> {
  return function QaPage(props: Props): ReactNode {
    const api = useApi();
    const project = useGet<Project>('/api/qa/project');
    if (project.data) {
      return (
        <ProjectContext value={{ ...project.data, reload: project.reload }}>
          <Inner {...props} />
        </ProjectContext>
      );
    }
    if (!project.error) return null;
    return (
      <Page title="QA">
        {hasStatus(project.error, 403) ? (
          <div className="card">
            <Empty
              icon={Lock}
              title="QA needs another scope"
              action={<Button onClick={api.signOut}>Use another key</Button>}
            >
              Tests run with the server's secrets, so these pages take the API key, or a token with the scope qa or
              admin.
            </Empty>
          </div>
        ) : (
          <WhenLoaded from={project}>{() => null}</WhenLoaded>
        )}
      </Page>
    );
  };
}
