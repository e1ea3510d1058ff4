// Links to a service, and to one difference or finding on its page.
import { useRouter, useSearch } from '@tanstack/react-router';
import { Link2, Link2Off } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useMemo } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import { Callout } from '../../components/callout.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { formatMoment } from '../../lib/format.ts';
import { useShownService } from '../../lib/shown-service.ts';
import { pageUrl } from '../../lib/urls.ts';
import { anchorOf } from './anchor.ts';
import { statusOf, titleOf } from './timeline/episode-words.ts';

const ROUTE = '/services/$provider/$id';
/** A windowed list takes a few frames to reach the row. */
const MOST_FRAMES = 60;

interface Target {
  resource: string;
  subject: string;
}

const LinkTarget = createContext<Target | undefined>(undefined);

/** What the page's link points at, while that is open. */
export function useLinkTarget(): Target | undefined {
  return use(LinkTarget);
}

/** Gives a link to the service as it is now, or to one of its subjects. */
export function useServiceLink(): (subject?: string) => string {
  const router = useRouter();
  const params = useShownService();
  return (subject) =>
    pageUrl(router.buildLocation({ to: ROUTE, params, search: { show: subject && anchorOf(subject) } }).href);
}

export function CopyLink({ subject }: { subject: string }): ReactNode {
  const linkTo = useServiceLink();
  return <CopyButton label="Copy link to this" icon={Link2} shortcut="copy-link" text={() => linkTo(subject)} />;
}

/** Brings the link's target into view, once, or says what became of it. */
export function FollowLink({ view, children }: { view: ServiceView; children: ReactNode }): ReactNode {
  const show = useSearch({ from: ROUTE, select: (search) => search.show });
  const target = useMemo(() => (show ? targetIn(view.report, show) : undefined), [view.report, show]);
  const subject = target?.subject;
  useEffect(() => {
    if (subject === undefined) return;
    let frame = 0;
    const look = (framesLeft: number): void => {
      frame = requestAnimationFrame(() => {
        const row = document.querySelector<HTMLElement>('[data-marked]');
        row?.scrollIntoView({ block: row.offsetHeight > innerHeight / 2 ? 'start' : 'center' });
        row?.focus({ preventScroll: true });
        if (!row && framesLeft > 0) look(framesLeft - 1);
      });
    };
    look(MOST_FRAMES);
    return () => cancelAnimationFrame(frame);
  }, [subject]);
  return (
    <LinkTarget value={target}>
      {show && !target && <Gone view={view} anchor={show} />}
      {children}
    </LinkTarget>
  );
}

function targetIn({ resources }: ServiceView['report'], anchor: string): Target | undefined {
  for (const { key, findings, differences, absorbed } of resources) {
    const found = [...findings, ...differences, ...absorbed].find((one) => anchorOf(subjectOf(key, one)) === anchor);
    if (found) return { resource: key, subject: subjectOf(key, found) };
  }
  return undefined;
}

function Gone({ view, anchor }: { view: ServiceView; anchor: string }): ReactNode {
  const episode = view.episodes
    .filter(({ subject }) => anchorOf(subject) === anchor)
    .sort((a, b) => b.openedAt - a.openedAt)[0];
  return (
    <Callout role="status" tone="neutral" icon={Link2Off} title="What this link points at is not in the latest report">
      {episode?.endedAt === undefined
        ? 'It may have ended, or the service may not have been read whole. The timeline has its history.'
        : `${titleOf(episode)}: ${statusOf(episode, view.now).label.toLowerCase()} ${formatMoment(episode.endedAt)}.`}
    </Callout>
  );
}
