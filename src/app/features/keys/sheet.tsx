import { Fragment, type ReactNode } from 'react';
import { Checkbox } from '../../components/checkbox.tsx';
import { KeyCaps } from '../../components/key-caps.tsx';
import { DismissButton, Modal, ModalBody, ModalFooter, ModalHeader } from '../../components/modal.tsx';
import { PALETTE_KEYS, SHORTCUTS, type Shortcut } from '../../lib/keys/shortcuts.ts';
import { closeOverlay, useSingleKeys } from '../../lib/keys/stores.ts';

type Line = Pick<Shortcut, 'keys' | 'does'>;

const ALWAYS_ON: Line[] = [
  { keys: [PALETTE_KEYS], does: 'Find a service, page or action' },
  { keys: ['Esc'], does: 'Close a dialog' },
];

export function Sheet(): ReactNode {
  const { areOn } = useSingleKeys();
  return (
    <Modal onDismiss={closeOverlay}>
      <ModalHeader title="Keyboard shortcuts">
        No single key writes to a CDN. A repair always waits for its confirmation.
      </ModalHeader>
      <ModalBody>
        <div className="grid gap-x-10 gap-y-5 sm:grid-cols-2">
          {Object.entries({ ...SHORTCUTS, 'Always on': ALWAYS_ON }).map(([title, lines]) => (
            <Group key={title} title={title} lines={lines} />
          ))}
        </div>
        {/* biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is the control. */}
        <label className="flex cursor-pointer gap-2.5 rounded-lg border px-3.5 py-2.5 [&>input]:mt-0.5">
          <Checkbox checked={areOn} onChange={(isChecked) => useSingleKeys.setState({ areOn: isChecked })} />
          <span>
            <span className="block font-medium">Use single keys</span>
            <span className="text-muted">Turn them off if they clash with a screen reader or with speech input.</span>
          </span>
        </label>
      </ModalBody>
      <ModalFooter>
        <DismissButton autoFocus onDismiss={closeOverlay}>
          Close
        </DismissButton>
      </ModalFooter>
    </Modal>
  );
}

function Group({ title, lines }: { title: string; lines: Line[] }): ReactNode {
  return (
    <section>
      <h3 className="mb-1 border-b pb-1 font-semibold">{title}</h3>
      <dl>
        {lines.map(({ keys, does }) => (
          <div key={does} className="flex items-center justify-between gap-4 py-1">
            <dt>{does}</dt>
            <dd className="flex items-center gap-1 text-muted text-xs">
              {keys.map((alternative, index) => (
                <Fragment key={alternative}>
                  {index > 0 && ' or '}
                  <KeyCaps keys={alternative} />
                </Fragment>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
