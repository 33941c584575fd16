import { PREVIOUS_SAVE } from '../../shared/compared-files';
import type { Result } from '../../shared/result';
import { Swatch } from '../chart/swatch';
import { Legend } from '../ui/legend';
import { seriesOf, type ComparedContext } from './series';

interface Props {
  readonly result: Result;
  readonly model: number;
  readonly compared: ComparedContext;
  readonly hasLine: (model: number) => boolean;
}

/** Names the curves of a chart: the file's own models, and the files that it is compared with. */
export function CurveLegend({ result: { models }, model, compared, hasLine }: Props) {
  const files = compared.comparedFiles.filter((file) => file.model);
  return (
    <>
      {models.length > 1 && <Legend names={models.map(({ name }) => name)} model={model} hasLine={hasLine} />}
      {models.length === 1 && files.length > 0 && (
        <span class="compared" title="this file" data-series={0} data-solid>
          <Swatch series={0} line={hasLine(0) ? 'solid' : undefined} /> this file
        </span>
      )}
      {files.map((file) => {
        const [series, isPrevious] = [seriesOf(compared, file, models.length, model), file.key === PREVIOUS_SAVE];
        return (
          <span key={file.key} class="compared" title={file.name} data-series={isPrevious ? 'previous' : series}>
            <Swatch series={series} isPrevious={isPrevious} line={(file.curve ?? file.rankCurve) && 'dashed'} />{' '}
            {file.name}
          </span>
        );
      })}
    </>
  );
}
