import type { ReviewPage } from '#contracts';
import { api } from '../api.js';
import { go, links } from '../state/route.js';
import { t } from '../strings.js';
import { Dialog } from '../ui/dialog.js';
import type { Drafts } from './drafts.js';

export function PublishDialog({
  page,
  drafts,
  onClose,
}: {
  page: ReviewPage;
  drafts: Drafts;
  onClose: () => void;
}) {
  async function publish() {
    await drafts.flush();
    for (const [index, { unsaved, base }] of drafts.all()) {
      if (unsaved) throw new Error(t.review.unsaved(index));
      if (!base?.publishable) throw new Error(t.review.broken(index));
    }
    await api.publish(page.job, page.language);
    go(links.job(page.job));
  }
  return (
    <Dialog
      title={t.review.publishTitle}
      confirm={{ label: t.review.publish, work: publish }}
      onClose={onClose}
    >
      <p className="muted">{t.review.publishText(page.counts)}</p>
    </Dialog>
  );
}
