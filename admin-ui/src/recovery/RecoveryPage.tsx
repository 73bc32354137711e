import { Page } from '../common/Page';
import { Checkpoints } from './Checkpoints';
import { Incarnations } from './Incarnations';
import { RecoveryKit } from './RecoveryKit';
import { RollbackAlert } from './RollbackAlert';

export function RecoveryPage() {
  return (
    <Page title="Recovery" about="What brings the deployment back if its database is lost.">
      <RollbackAlert />
      <Checkpoints />
      <RecoveryKit />
      <Incarnations />
    </Page>
  );
}
