import { Section } from '../common/Page';
import { RewriteCard } from '../jobs/RewriteCard';
import { ShareLinks } from '../links/ShareLinks';
import { useVolume } from '../volumes/useVolumes';
import { Grants } from './Grants';
import { KeyVersions } from './KeyVersions';

export function AccessTab() {
  const { name, kind, endToEnd, manages, access, owner } = useVolume();
  return (
    <>
      {manages || access === 'view' ? (
        <Grants />
      ) : (
        <Section
          title="Your access"
          about={`You may ${access === 'write' ? 'read and write' : 'read'} this volume. Its owner, ${owner}, decides who else may.`}
        />
      )}
      {kind === 'object' && !endToEnd && <ShareLinks volume={name} />}
      <RewriteCard />
      <KeyVersions />
    </>
  );
}
