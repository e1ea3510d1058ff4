import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { type ChangeRestore, RESTORE, type Repairs, type Scope } from '../../../../core/change/repairs.ts';
import { RESOURCE_MISSING } from '../../../../core/diff/finding.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import { isAcceptable } from '../../../../core/episode/episode.ts';
import { isReported } from '../../../../core/reported/reported.ts';
import { count } from '../../../../core/text/words.ts';
import { OfferButton } from '../../../components/offer-button.tsx';
import { useHoldControls } from '../hold-controls.ts';
import { AcceptButton } from './accept-button.tsx';
import type { Contents } from './contents.ts';
import { KeepLiveButton } from './keep-live-button.tsx';
import type { Ticks } from './use-ticks.ts';

/** A request is limited to 1 MB. */
const LONGEST_SELECTION = 900_000;

/** By the id of the offer. These end the same problems as Restore does, in other ways. */
const WAYS_BACK = new Map([
  ['fast-fallback', 'returns to the whole earlier version in seconds'],
  ['activate-good', 'returns to the whole earlier version in minutes'],
]);

interface Props {
  view: ServiceView;
  contents: Contents;
  scope: Scope;
  repairs: Repairs;
  ticks: Ticks;
  isPrimary: boolean;
}

/** They act on the whole change until something is ticked, and then on that, staying in view. */
export function ChangeActions({ view, contents, scope, repairs, ticks, isPrimary }: Props): ReactNode {
  const { HoldButton } = useHoldControls();
  const { report, readOnlyReason } = view;
  const { named, restore } = repairs;
  const labelled = (verb: string): string => (scope.isTicked ? `${verb} selected` : verb);
  const episodes = scope.problems.flatMap(({ episode, isLastKnown }) => (episode && !isLastKnown ? [episode] : []));
  const unheld = episodes.filter(({ hold }) => !hold);
  const kept = isReported(report) ? [] : keptIn(contents, scope);
  const buttons = [
    ...named.map(({ offer, elsewhere }) => ({ offer, selection: undefined, isWider: elsewhere > 0 })),
    ...(restore ? [{ ...requestOf(restore, labelled(RESTORE)), isWider: false }] : []),
  ].sort((a, b) => Number(a.isWider) - Number(b.isWider));
  const partial = named.find(({ offer, leaves }) => offer === buttons[0]?.offer && leaves > 0);
  const hints = buttons.flatMap(({ offer: { id, label } }) => {
    const hint =
      id === restore?.offer.id ? `undoes only ${scope.isTicked ? 'what is ticked' : 'this change'}` : WAYS_BACK.get(id);
    return hint ? [{ label, hint }] : [];
  });
  const tickAll = (isTicked: boolean): void =>
    ticks.tick(
      ticks.tickable.map(({ subject }) => subject),
      isTicked,
    );
  return (
    <>
      <div
        className={clsx(
          'flex flex-wrap items-center gap-2 bg-surface px-4 py-3',
          scope.isTicked && 'sticky top-12 z-10 shadow-card',
        )}
      >
        {buttons.map(({ offer, selection }, rank) => (
          <OfferButton
            key={offer.id}
            service={report}
            offer={offer}
            selection={selection}
            isPrimary={isPrimary && rank === 0}
            readOnlyReason={readOnlyReason}
          />
        ))}
        {kept.length > 0 && (
          <KeepLiveButton report={report} subjects={fitsRequest(kept) ? kept : undefined} label={labelled('Keep')} />
        )}
        {unheld.length > 0 && <HoldButton report={report} episodes={unheld} label={labelled('Hold')} />}
        {episodes.some(isAcceptable) && <AcceptButton report={report} episodes={episodes} label={labelled('Accept')} />}
        <p className="flex flex-auto items-center gap-x-3 sm:pl-2">
          <span role="status" className="font-medium tabular-nums">
            {scope.isTicked &&
              `${ticks.ticked.length.toLocaleString()} of ${ticks.tickable.length.toLocaleString()} selected`}
          </span>
          {scope.isTicked && ticks.ticked.length < ticks.tickable.length && (
            <TextButton onClick={() => tickAll(true)}>Select all</TextButton>
          )}
          {scope.isTicked && <TextButton onClick={() => tickAll(false)}>Clear</TextButton>}
        </p>
      </div>
      {hints.length > 1 && (
        <p className="flex flex-wrap gap-x-4 px-4 pb-3 text-muted">
          {hints.map(({ label, hint }) => (
            <span key={label}>
              <span className="font-medium text-ink">{label}</span> {hint}.
            </span>
          ))}
        </p>
      )}
      <div aria-live="polite" className="space-y-1 px-4 pb-3 text-muted empty:p-0">
        {restore && restore.leftOut.length > 0 && (
          <p>
            <span className="font-medium text-ink">{RESTORE} leaves out</span> {restore.leftOut.join('; ')}.{' '}
            {restore.canTakeMore && (
              <TextButton onClick={() => tickAll(true)}>Select all to include what can be restored</TextButton>
            )}
          </p>
        )}
        {named
          .filter(({ elsewhere }) => elsewhere > 0)
          .map(({ offer, elsewhere }) => (
            <p key={offer.id}>
              <span className="font-medium text-ink">{offer.label} goes beyond this change:</span> it also ends{' '}
              {count(elsewhere, 'problem')} that another brought.
            </p>
          ))}
        {partial && (
          <p>
            <span className="font-medium text-ink">{partial.offer.label} mends only part of this.</span> It leaves{' '}
            {count(partial.leaves, 'problem')} open.
          </p>
        )}
        {isPrimary && buttons.length > 0 && readOnlyReason && <p>{readOnlyReason}</p>}
      </div>
    </>
  );
}

function TextButton({ onClick, children }: { onClick(): void; children: string }): ReactNode {
  return (
    <button type="button" className="link" onClick={onClick}>
      {children}
    </button>
  );
}

/** It names what it restores, so that a change that arrives before it is prepared is not taken back with it. */
function requestOf(
  { offer, subjects }: ChangeRestore,
  label: string,
): { offer: ChangeRestore['offer']; selection?: string[] } {
  const isWholeOffer = (): boolean => {
    const [chosen, selectable] = [new Set(subjects), new Set(offer.selectable)];
    const proposed = offer.resolves.filter((subject) => selectable.has(subject));
    return proposed.length === chosen.size && proposed.every((subject) => chosen.has(subject));
  };
  return { offer: { ...offer, label }, selection: fitsRequest(subjects) || !isWholeOffer() ? subjects : undefined };
}

function fitsRequest(subjects: readonly string[]): boolean {
  return JSON.stringify(subjects).length < LONGEST_SELECTION;
}

/** The subjects of the values that code could keep. */
function keptIn({ resources }: Contents, { problems, isTicked }: Scope): string[] {
  const missing = problems.filter(({ problem }) => problem.type === 'finding' && problem.rule === RESOURCE_MISSING);
  const differences = isTicked
    ? problems.filter(({ problem }) => problem.type === 'difference').map(({ subject }) => subject)
    : resources.flatMap(({ key, differences, absorbed }) =>
        [...differences, ...absorbed].map((one) => subjectOf(key, one)),
      );
  return [...differences, ...missing.map(({ subject }) => subject)];
}
