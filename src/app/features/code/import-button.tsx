import { Import as ImportIcon } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { Button } from '../../components/button.tsx';
import { later } from '../../lib/later.ts';

const ImportDialog = later(() => import('./import-dialog.tsx'), 'ImportDialog');

export function ImportButton(): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setIsOpen(true)}>
        <ImportIcon />
        Import
      </Button>
      <Suspense>{isOpen && <ImportDialog onClose={() => setIsOpen(false)} />}</Suspense>
    </>
  );
}
