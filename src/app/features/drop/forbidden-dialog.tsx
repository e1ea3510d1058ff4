import type { ReactNode } from 'react';
import { DismissButton, Modal, ModalFooter, ModalHeader } from '../../components/modal.tsx';

/** A drop cannot be disabled like a button, so it is answered. */
export function ForbiddenDialog({ reason, onClose }: { reason: string; onClose(): void }): ReactNode {
  return (
    <Modal isNarrow>
      <ModalHeader title="The file was not sent">{reason}</ModalHeader>
      <ModalFooter>
        <DismissButton onDismiss={onClose}>Close</DismissButton>
      </ModalFooter>
    </Modal>
  );
}
