import { KeyRound, Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Credential, describeGrant, whyCannotIssue } from '../../../core/access.ts';
import { Ago } from '../../components/ago.tsx';
import { Badge } from '../../components/badge.tsx';
import { Callout } from '../../components/callout.tsx';
import { CappedList } from '../../components/capped.tsx';
import { CodeBlock } from '../../components/code-block.tsx';
import { DialogButton, FormDialog } from '../../components/form-dialog.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { QueryStates } from '../../components/query-states.tsx';
import { ListSkeleton } from '../../components/skeleton.tsx';
import { formatMoment } from '../../lib/format.ts';
import { useSession } from '../../lib/queries.ts';
import { useCredentialAction, useCredentials, useIssueToken } from './api.ts';
import { TokenDialog } from './token-dialog.tsx';

export function AccessPage(): ReactNode {
  const query = useCredentials();
  const issue = useIssueToken();
  const identity = useSession().data?.identity;
  const hasSignIn = identity?.credential !== undefined;
  const issued = query.data?.credentials.some(({ id }) => id === issue.data?.id) ? issue.data : undefined;
  return (
    <div className="space-y-4">
      <PageHeader
        title="Access"
        summary={hasSignIn ? 'API tokens, and who is signed in' : 'API tokens for scripts and scrapers'}
      >
        {query.data && (
          <DialogButton
            variant="primary"
            disabledBecause={identity && whyCannotIssue(identity)}
            dialog={(close) => <TokenDialog mayChooseRole={hasSignIn} issue={issue} onClose={close} />}
          >
            Issue a token…
          </DialogButton>
        )}
      </PageHeader>
      {issued && (
        <Callout role="status" tone="accent" icon={KeyRound} title={`Copy ${issued.name} now`}>
          <p className="mb-2">Only its hash is kept, so it cannot be shown again.</p>
          <CodeBlock code={issued.secret} />
        </Callout>
      )}
      {query.data?.credentials.some(({ suspendedAt }) => suspendedAt !== undefined) && (
        <Callout tone="warning" icon={Pause} title="A restore has suspended tokens or sessions">
          <p>
            The backup cannot know which were revoked after it was taken. Resume the tokens that are still wanted, and
            revoke the others. People only need to sign in again.
          </p>
        </Callout>
      )}
      <QueryStates query={query} subject="the tokens and sessions" skeleton={<ListSkeleton />}>
        {({ credentials }) => (
          <div className="grid items-start gap-4 lg:grid-cols-2">
            <Credentials
              title="Tokens"
              none="There are no tokens."
              credentials={credentials.filter(({ kind }) => kind === 'token')}
            />
            {hasSignIn && (
              <Credentials
                title="Sessions"
                none="Nobody is signed in through an identity provider."
                credentials={credentials.filter(({ kind }) => kind !== 'token')}
              />
            )}
          </div>
        )}
      </QueryStates>
    </div>
  );
}

function Credentials({
  title,
  none,
  credentials,
}: {
  title: string;
  none: string;
  credentials: Credential[];
}): ReactNode {
  return (
    <Panel title={title}>
      {credentials.length === 0 && <PanelNote>{none}</PanelNote>}
      <CappedList items={credentials} limit={30}>
        {(credential) => <Row key={credential.id} credential={credential} />}
      </CappedList>
    </Panel>
  );
}

function Row({ credential }: { credential: Credential }): ReactNode {
  const { id, kind, name, grant, groups = [], issuedBy, issuedAt, expiresAt, suspendedAt } = credential;
  const isOwn = useSession().data?.identity.credential?.id === id;
  return (
    <li className="flex items-center gap-4 px-4 py-3">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2 font-semibold">
          {name}
          {isOwn && <Badge tone="accent">This browser</Badge>}
          {kind === 'emergency' && <Badge tone="warning">Emergency</Badge>}
          {suspendedAt !== undefined && <Badge tone="warning">Suspended</Badge>}
        </p>
        <p className="first-letter:uppercase">{grant ? describeGrant(grant) : `In ${groups.join(', ')}`}</p>
        <p className="text-muted text-xs">
          {issuedBy ? `Issued by ${issuedBy}` : 'Signed in'} <Ago at={issuedAt} /> · expires {formatMoment(expiresAt)}
        </p>
      </div>
      {suspendedAt !== undefined && kind === 'token' && (
        <DialogButton
          aria-description={name}
          dialog={(close) => <ResumeDialog credential={credential} onClose={close} />}
        >
          Resume…
        </DialogButton>
      )}
      <DialogButton
        aria-description={name}
        dialog={(close) => <RevokeDialog credential={credential} onClose={close} />}
      >
        Revoke…
      </DialogButton>
    </li>
  );
}

interface DialogProps {
  credential: Credential;
  onClose(): void;
}

function ResumeDialog({ credential: { id, name }, onClose }: DialogProps): ReactNode {
  return (
    <FormDialog
      title="Resume this token?"
      subject={name}
      action="Resume"
      request={{}}
      write={useCredentialAction(id, 'resume')}
      onClose={onClose}
    >
      <p>Whoever has it can use it again at once. Make sure that it was not revoked after the backup was taken.</p>
    </FormDialog>
  );
}

function RevokeDialog({ credential: { id, kind, name }, onClose }: DialogProps): ReactNode {
  return (
    <FormDialog
      title={`Revoke this ${kind === 'token' ? 'token' : 'session'}?`}
      subject={name}
      action="Revoke"
      variant="danger"
      request={{}}
      write={useCredentialAction(id, 'revoke')}
      onClose={onClose}
    >
      <p>
        It stops working at once, and its open event streams end.{' '}
        {kind === 'session' && 'They can sign in again for as long as the identity provider lets them.'}
      </p>
    </FormDialog>
  );
}
