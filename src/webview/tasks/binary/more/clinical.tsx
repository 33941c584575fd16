import {
  CLINICAL_TITLES,
  clinicalRows,
  clinicalText,
  firstRowName,
  TABLE_FORMATS,
} from '../../../../shared/clinical-table';
import { flaggingKey } from '../../../../shared/policy-text';
import type { BinaryModelResult, Slice } from '../../../../shared/result';
import { scopeText } from '../../../../shared/scope';
import { countText, thresholdText } from '../../../../shared/text';
import { useHost, useKept } from '../../../host';
import { SliceProblem, useSlices } from '../../../slices/use-slices';
import type { BinaryViewModel } from '../view-model';

const FORMAT_NAMES = { markdown: 'Markdown', csv: 'CSV', latex: 'LaTeX' };
const MAX_SHOWN = 40;

/** Sensitivity, specificity, PPV and NPV, overall and for the slices of a column. */
export function Clinical({ viewModel }: { viewModel: BinaryViewModel }) {
  const { slicing } = viewModel.context;
  const sliceable = slicing.columns.filter((name) => !slicing.narrowed?.slices.some(({ column }) => column === name));
  const [picked, setPicked] = useKept('clinical', '');
  const column = sliceable.includes(picked) ? picked : '';
  return (
    <>
      {sliceable.length > 0 && (
        <div class="inline choice">
          <label for="clinical-by">Also by</label>
          <select id="clinical-by" value={column} onChange={(event) => setPicked(event.currentTarget.value)}>
            <option value="">nothing</option>
            {sliceable.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </div>
      )}
      {column === '' ? (
        <ClinicalTable viewModel={viewModel} model={viewModel.current} slices={[]} isCurrent />
      ) : (
        <SlicedTable key={column} viewModel={viewModel} column={column} />
      )}
    </>
  );
}

function SlicedTable({ viewModel, column }: { viewModel: BinaryViewModel; column: string }) {
  const { result, plots, model, control } = viewModel;
  const confirmed = result.models[model];
  const { answer, problem, isCurrent } = useSlices(column, model, `${plots.key} ${flaggingKey(confirmed)}`);
  if (!answer) return <SliceProblem problem={problem} />;
  return (
    <ClinicalTable
      viewModel={viewModel}
      model={confirmed}
      slices={answer.slices}
      isCurrent={isCurrent && control.isConfirmed}
    />
  );
}

interface TableProps {
  readonly viewModel: BinaryViewModel;
  readonly model: BinaryModelResult;
  readonly slices: readonly Slice[];
  readonly isCurrent: boolean;
}

function ClinicalTable({ viewModel: { context, result }, model, slices, isCurrent }: TableProps) {
  const { send, isLive } = useHost();
  const rows = clinicalRows(model, slices, firstRowName(context.slicing.narrowed?.slices));
  const at = model.segments
    ? ` at thresholds by ${model.thresholdBy ?? ''}`
    : model.threshold === null
      ? ''
      : ` at the threshold ${thresholdText(model.threshold)}`;
  const band = model.review ? `; its review band from ${thresholdText(model.review.threshold)} counts as negative` : '';
  const caption = `${scopeText({ result, ...context.scope })}; ${model.name}${at}${band}`;
  return (
    <div class="slices clinical" aria-busy={!isCurrent}>
      <div class="scroll">
        <table class="numbers" aria-label="Clinical table">
          <thead>
            <tr>
              <td />
              {CLINICAL_TITLES.map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MAX_SHOWN).map(({ name, cells }) => (
              <tr key={name}>
                <td>{name}</td>
                {cells.map(({ value, interval, counts }, index) => (
                  <td key={index}>
                    {value}
                    <small>{interval}</small>
                    <small>{counts}</small>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="hint">
        Each has its 95% interval and its counts. Sensitivity is recall, and PPV is precision.
        {rows.length > MAX_SHOWN && ` A copy has all ${countText(rows.length)} rows.`}
      </p>
      {isLive && (
        <div class="inline" role="group" aria-label="Copy the table">
          Copy as
          {TABLE_FORMATS.map((format) => (
            <button
              key={format}
              class="secondary"
              disabled={!isCurrent}
              onClick={() => send({ type: 'copy', text: clinicalText(rows, format, caption) })}
            >
              {FORMAT_NAMES[format]}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
