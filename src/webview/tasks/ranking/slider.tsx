import { useMemo } from 'preact/hooks';
import { countText, metricText } from '../../../shared/text';
import type { RankCurve } from '../../../shared/view';
import { Slider, type SliderWords } from '../../ui/slider';

const WORDS: SliderWords = {
  label: 'How many documents of each query are kept',
  sides: [
    { title: 'The share of the queries with a relevant document at this place', text: 'right' },
    { title: 'The share of the queries without one', text: 'wrong' },
  ],
  kept: 'kept',
};

/** A longer ranking has a logarithmic axis, because its first places matter most. */
const MAX_LINEAR = 30;

/** The slider of k, under the share of relevant documents at each place. */
export function TopSlider({ curve, k, onMove }: { curve: RankCurve; k: number; onMove: (k: number) => void }) {
  const { precisionAtK, recallAtK } = curve;
  const last = precisionAtK.length;
  const isLinear = last <= MAX_LINEAR;
  const positionOf = (place: number) => Math.min(1, isLinear ? place / last : Math.log1p(place) / Math.log1p(last));
  const move = (place: number) => onMove(Math.max(1, Math.min(last, Math.round(place))));
  const bars = useMemo(() => {
    const path = (direction: 1 | -1) =>
      Array.from(precisionAtK, (precision, place) => {
        const relevant = precision * (place + 1) - (place > 0 ? precisionAtK[place - 1] * place : 0);
        const [left, right] = [place, place + 1].map((end) => 100 * positionOf(end));
        const height = 28 * (direction < 0 ? relevant : 1 - relevant);
        return `M${left} ${direction * 0.8}v${direction * height}h${0.86 * (right - left)}V${direction * 0.8}z`;
      }).join('');
    return (
      <svg viewBox="0 -30 100 60" preserveAspectRatio="none" aria-hidden="true">
        <path class="positive" d={path(-1)} />
        <path class="negative" d={path(1)} />
      </svg>
    );
  }, [curve]);
  const ticks = (isLinear ? [1, 5, 10, 15, 20, 25, 30] : [1, 3, 10, 30, 100, 300, 1000])
    .filter((place) => place <= last)
    .map((place) => ({ text: countText(place), at: positionOf(place) }));
  const values =
    k > last ? '' : `: precision ${metricText(precisionAtK[k - 1])}, recall ${metricText(recallAtK[k - 1])}`;
  return (
    <Slider
      words={WORDS}
      position={positionOf(k)}
      valueText={`top ${k}${values}`}
      keptSide="below"
      axis={{ name: 'place', ticks }}
      onMove={(position) => move(isLinear ? position * last : Math.expm1(position * Math.log1p(last)))}
      onStep={(toward) => move(k + toward)}
    >
      {bars}
    </Slider>
  );
}
