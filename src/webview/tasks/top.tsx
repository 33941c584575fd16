import type { ComponentChildren, ComponentProps } from 'preact';
import { Figure } from '../ui/figure';

export interface TopProps {
  /** What a screen reader calls it. */
  readonly title?: string;
  readonly figures: readonly ComponentProps<typeof Figure>[];
  readonly chart?: ComponentChildren;
  readonly slider?: ComponentChildren;
  /** The controls and sentences under the slider. */
  readonly children?: ComponentChildren;
}

/** The top of every task: three numbers with their meaning, what to bear in mind about them, the chart and the slider. */
export function Top(props: TopProps & { readonly remarks: readonly (string | undefined)[] }) {
  const { title = 'The result and its threshold', figures, remarks, chart, slider, children } = props;
  return (
    <section class="top" aria-label={title}>
      <div class="figures">
        {figures.map((figure, place) => (
          <Figure key={place} {...figure} />
        ))}
      </div>
      {remarks.map(
        (remark, place) =>
          remark && (
            <p key={place} class="hint rough">
              {remark}
            </p>
          ),
      )}
      {chart}
      {slider}
      {children}
    </section>
  );
}
