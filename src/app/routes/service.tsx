import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { serviceKey } from '../../core/diff/keys.ts';
import { HeldNote } from '../features/holds/held-note.tsx';
import { HoldButton } from '../features/holds/hold-dialogs.tsx';
import { ServiceHolds } from '../features/holds/service-holds.tsx';
import { HoldControlsContext } from '../features/service/hold-controls.ts';
import { ServicePage } from '../features/service/service-page.tsx';

const HOLD_CONTROLS = { HoldButton, HeldNote, ServiceHolds };

export function ServiceRoute(): ReactNode {
  const service = useParams({ from: '/services/$provider/$id' });
  return (
    <HoldControlsContext value={HOLD_CONTROLS}>
      {/* The key keeps one service's data from standing in while another's loads. */}
      <ServicePage key={serviceKey(service)} service={service} />
    </HoldControlsContext>
  );
}
