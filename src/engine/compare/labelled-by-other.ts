import { basename } from 'node:path';
import { isRare } from '../../core/rare';
import { InputError } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { EvaluatedFile } from '../evaluated-file';
import { modelOf, PairedComparison } from './paired-comparison';

/** A lead in the likelihood-ratio statistic that chance does not give. */
const CLEAR_LEAD = 20;

/**
 * Throws if two partly labelled files have the same labels, and one file's predictions explain clearly better which rows
 * got one. The other file's figures then rest on a false assumption, and would flatter or harm its model.
 */
export async function refuseLabelledByOther(base: EvaluatedFile, candidate: EvaluatedFile): Promise<void> {
  const [a, b] = [base.dataset, candidate.dataset];
  if (!a.labelling || !b.labelling || base.predictions.kind !== candidate.predictions.kind) return;
  const [moreLabels, moreRows] = [b.rows - a.rows, b.rows + b.unlabelledRows - a.rows - a.unlabelledRows];
  if (!isRare(Math.abs(moreLabels), a.rows) || !isRare(Math.abs(moreRows), a.rows + a.unlabelledRows)) return;
  // The statistic grows with the number of labels, even for the same predictions.
  const lead = a.labelling.evidence - (b.labelling.evidence * a.rows) / b.rows;
  const ofOtherRows = moreLabels === 0 && moreRows === 0 ? 0 : 0.05 * a.labelling.evidence;
  if (Math.abs(lead) < CLEAR_LEAD + ofOtherRows) return;
  const { alignment } = await PairedComparison.of(modelOf(base, 0), modelOf(candidate, 0));
  if (!alignment.isEnough) return;

  const nameOf = ({ source: { request } }: EvaluatedFile) =>
    `${request.version ? 'the earlier ' : ''}${quote(basename(request.path))}`;
  const [chooser, other] = (lead > 0 ? [base, candidate] : [candidate, base]).map(nameOf);
  throw new InputError(
    'not-comparable',
    `The labelled rows were chosen by the predictions of ${chooser}, which biases the figures of ${other}; put both models' predictions in one file, and compare them there.`,
  );
}
