import { open, saveCorrections } from '../../src/engine/api';

/** Opens a file as a panel does. `decide` then saves changes to listed rows, each found by its key. */
export async function reviewOf(path, folder, readOptions = {}, model = 0) {
  const opening = await open({ path, readOptions, options: {} });
  if (opening.failure) throw new Error(opening.failure.message);
  const { session } = opening;
  const pageOf = (cell) => session.ask({ kind: 'rows', model, cell, page: 0 }, {});
  const page = await pageOf({ of: 'errors' });
  const rows = [...page.rows, ...(await pageOf({ of: 'sample' })).rows];
  const decide = async (...changes) =>
    saveCorrections({
      file: path,
      folder,
      target: await session.review.target(),
      changes: changes.map((change) => {
        const { key, was, verdictOf } = rows.find(({ review }) => review.key === change.key).review;
        return { key, was, verdictOf, ...change };
      }),
    });
  return { session, page, rows, decide, result: session.file.result({}) };
}
