import { Time } from '../common/values';
import { useCheckpointStatus } from './useRecovery';

export function LastCheckpoint() {
  const status = useCheckpointStatus().data;
  if (!status) return null;
  return (
    <>
      {' '}
      · last checkpoint <Time at={status.latest?.takenAt} otherwise="not taken yet" />
    </>
  );
}
